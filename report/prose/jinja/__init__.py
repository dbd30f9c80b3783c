"""The Jinja step: values, filters and claims."""
