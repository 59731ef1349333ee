"""Why one image was not saved."""


class ImageError(Exception):
    """It ends as a warning. `reason` tells the kinds apart, so what varies goes in `detail`."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(f"{reason} ({detail})" if detail else reason)
        self.reason = reason
