"""Shared by every handout of the course."""


def draw_marks(variant, count=5):
    """With --variants or --roster, each student gets marks of their own."""
    return sorted(variant.random.sample(range(40, 101), count))
