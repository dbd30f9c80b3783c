"""Bibliographies and citation styles."""
