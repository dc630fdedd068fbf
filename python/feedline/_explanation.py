"""What `Pipeline.explain` returns."""


class Explanation(str):
    """A graph's listing, which a prompt shows line by line and Jupyter draws."""

    def __repr__(self) -> str:
        return self.rstrip("\n")

    def svg(self) -> str:
        """The drawing, as an SVG document."""
        from .display._graph import draw

        return draw(self)

    _repr_svg_ = svg
