"""Finding the picture that a browser would end up showing, and showing it once."""

from chowder._core import urls
from chowder._core.aliases import Index
from chowder._core.style import is_hidden, is_tracking_pixel
from chowder._core.url_bytes import name_flags, with_added, with_value
from chowder._core.words import SubstringSet, TokenSet, value_starts_with
from chowder._events import End, Event, Start, Text, tag_named
from chowder._rewriter.context import IN_NOSCRIPT
from chowder._rewriter.rewriter import Rewriter, starts_in

NOSCRIPT = tag_named("noscript")
SRC, LAZY, SRCSET = 1, 2, 4
IMAGE_ATTRIBUTES = TokenSet(
    {
        SRC: "src",
        LAZY: (*urls.LAZY_SRC_ATTRIBUTES, *urls.LAZY_SRCSET_ATTRIBUTES, "data-src-*"),
        SRCSET: "srcset",
    }
)
# Words in the file name of a stand-in. They count only when there is something else to show.
PLACEHOLDER_NAMES = tuple(
    "blank spacer placeholder transparent pixel loading loader lazy 1x1 1px empty.".split()
)
LAST_RESORTS = ("data-src-large", "data-src-medium", "data-src-small")
PLACEHOLDERS = SubstringSet(PLACEHOLDER_NAMES)
LAZY_SOURCES = urls.LAZY_SRC_ATTRIBUTES
LAZY_BITS = TokenSet({1 << index: name for index, name in enumerate(LAZY_SOURCES)})
SIZE_AND_STYLE = ("width", "height", "style")
SRCSETS = (*urls.LAZY_SRCSET_ATTRIBUTES, "srcset")
# Formats that the reader of a Markdown file may be unable to show.
RARE_FORMATS = ("image/avif", "image/jxl", "image/heic")


class Images:
    """What the last few images of a document leave to the next."""

    def __init__(self) -> None:
        self.last: Start | None = None
        self.last_in_noscript = False
        self.text_before_last = 0
        self.picture: Start | None = None
        self.source: Start | None = None  # The best so far, in `picture`.
        self.source_drawbacks = 0


def last_image(rewriter: Rewriter) -> Start | None:
    """With no text since."""
    images: Images = rewriter.state(Images)
    return images.last if images.text_before_last == rewriter.kept else None


def take_emoji(start: Start, rewriter: Rewriter) -> bool:
    if is_emoji(start) and rewriter.take_element(start) is not None:
        return rewriter.replace([Text(start.get("alt", ""))])
    return False


def show_once(start: Start, rewriter: Rewriter) -> bool:
    """Find an image's address if it is elsewhere, and drop one of two twins."""
    images: Images = rewriter.state(Images)
    last = last_image(rewriter)
    source = images.source if images.picture is rewriter.ancestor(1) else None
    image = with_real_source(start, source)
    in_noscript = rewriter.is_within(IN_NOSCRIPT)
    images.source = images.last = None
    if (last is not None and images.last_in_noscript != in_noscript and are_twins(last, image)) or (
        image is start and noscript_replaces(image, rewriter)
    ):
        return rewriter.skip()
    rewriter.current = images.last = image
    images.last_in_noscript = in_noscript
    images.text_before_last = rewriter.kept
    return False


def with_real_source(image: Start, source: Start | None) -> Start:
    """`image` with its true address in `src`. `source` is the best of its `picture`."""
    marks = IMAGE_ATTRIBUTES.in_names(image) & ~SRC
    if not marks and source is None:
        return image
    url: str = lazy_url(image) if marks & LAZY else ""
    if not url and is_placeholder(image):
        url = largest_candidate(image)
        if not url and source is not None:
            url = largest_candidate(source) or lazy_url(source)
        if not url:
            url = first_url(image, LAST_RESORTS, -1)
    if not url or url == image.get("src"):
        return image
    # Its size and style may be the stand-in's: the script that loads the picture changes them.
    if is_tracking_pixel(image) or (image._has("data-cfsrc") and is_hidden(image)):
        kept = {name: value for name, value in image.attrs.items() if name not in SIZE_AND_STYLE}
        return image.replace(attrs={**kept, "src": url})
    for index in range(image._attribute_count()):
        if name_flags(image, index, IMAGE_ATTRIBUTES) & SRC:
            return with_value(image, index, url)
    return with_added(image, "src", url)


def lazy_url(start: Start) -> str:
    return first_url(start, LAZY_SOURCES, LAZY_BITS.in_names(start))


def first_url(start: Start, names: tuple[str, ...], present: Index) -> str:
    """`present` has a bit for each of the names that is worth looking up."""
    for index in range(len(names)):
        value: str | None = start.get(names[index]) if present >> index & 1 else None
        if value and urls.looks_like_url(value) and not value.startswith("data:"):
            return value.strip()
        if value and value.startswith("{") and (url := url_in_json(value)):
            return url
    return ""


def url_in_json(sizes: str) -> str:
    """The first address in a table of sizes. A relative one would have missed `absolute_urls`."""
    part: str
    for part in sizes.replace("\\/", "/").split('"'):
        if part.startswith(("//", "https://", "http://")) and "{" not in part and "\\" not in part:
            return part
    return ""


def has_no_address(image: Start) -> bool:
    if value_starts_with(image, "src", "http") or value_starts_with(image, "src", "/"):
        return False
    return value_starts_with(image, "src", "data:") or (
        image.get("src", "").strip() in ("", "#", "about:blank")
    )


def is_placeholder(image: Start) -> bool:
    if has_no_address(image):
        return True
    if not PLACEHOLDERS.in_value(image, "src"):
        return False
    name: str = file_name(image)
    for word in PLACEHOLDER_NAMES:
        if word in name:
            return True
    return False


def file_name(image: Start) -> str:
    url: str = image.get("src", "")
    stop = url.find("?") if "?" in url else len(url)
    return url[url.rfind("/", 0, stop) + 1 : stop].lower()


def largest_candidate(start: Start) -> str:
    best, best_size = "", -1.0
    for name in SRCSETS:
        for url, descriptor in urls.parse_srcset(start.get(name, "")) if start._has(name) else ():
            number = descriptor.partition(" ")[0][:-1]
            size = float(number) if number.replace(".", "", 1).isdecimal() else 1.0
            if size > best_size and not url.startswith("data:") and "{" not in url:
                best, best_size = url, size
        if best:
            break
    return best


def offer_source(source: Start, rewriter: Rewriter) -> bool:
    """Of the sources of a `picture`, keep the one that suits the most readers."""
    if IMAGE_ATTRIBUTES.in_names(source) & ~SRC:
        images: Images = rewriter.state(Images)
        count, picture = drawbacks(source), rewriter.ancestor(1)
        if (
            images.source is None
            or images.picture is not picture
            or count < images.source_drawbacks
        ):
            images.picture, images.source, images.source_drawbacks = picture, source, count
    return False


def drawbacks(source: Start) -> int:
    media = source.get("media", "")
    return (
        4 * (source.get("type") in RARE_FORMATS)
        + 2 * ("dark" in media or "max-width" in media)
        + source._has("type")
    )


def are_twins(first: Start, second: Start) -> bool:
    """Whether two neighbouring images, one of them in `noscript`, show the same thing."""
    if is_hidden(first) or is_tracking_pixel(first) or has_no_address(first):
        return False
    if first.get("src") == second.get("src"):
        return True
    alt, other_alt = first.get("alt"), second.get("alt")
    if alt and other_alt and alt != other_alt:
        return False
    return (bool(alt) and alt == other_alt) or stem(first) == stem(second) != ""


def stem(image: Start) -> str:
    """The file name without its extension, or a size such as `-300x200`."""
    name = file_name(image).partition(".")[0]
    head, _, size = name.rpartition("-")
    return head if "x" in size and size.replace("x", "", 1).isdigit() else name


def noscript_replaces(image: Start, rewriter: Rewriter) -> bool:
    """Whether `image` is a stand-in for one in a `noscript` that follows. Nothing is taken."""
    following = rewriter.peek(1)
    if type(following) is Text and following._is_blank():
        following = rewriter.peek(2)
    if type(following) is End or (type(following) is Start and following._tag is not NOSCRIPT):
        return False
    if type(rewriter.peek()) is not End or not is_placeholder(image):
        return False
    taken: list[Event] = [rewriter.read() or End("img"), *rewriter.take_blanks()]
    following = rewriter.peek()
    if type(following) is not Start or following._tag is not NOSCRIPT:
        rewriter.give_back(taken)
        return False
    taken.append(following)
    rewriter.read()
    replaced = False
    if rewriter.take_rest(taken, 0):
        twins = starts_in(taken, "img")
        replaced = len(twins) == 1 and not is_tracking_pixel(twins[0]) and not is_hidden(twins[0])
        if replaced and not has_no_address(image):
            replaced = image.get("alt", "") in ("", twins[0].get("alt"))
    rewriter.give_back(taken)
    return replaced


def is_emoji(image: Start) -> bool:
    alt = image.get("alt", "")
    is_symbol = 0 < len(alt) <= 16 and not alt.isascii() and not any(map(str.isalpha, alt))
    return is_symbol and not is_hidden(image)
