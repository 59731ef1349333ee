"""Accounts put `$`, `%` and `)` in columns of their own, so that the digits line up."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from chowder.writers._grid.grid import Row

EMPHASIS = "*_{}\\"  # As Markdown and Djot spell it around a cell's text.
SYMBOLS = "$¢£¤¥֏฿₡₦₩₪₫€₭₮₱₴₵₸₹₺₼₽₾₿＄￡￥"
CURRENCIES = frozenset(
    [
        *SYMBOLS,
        *[f"{country}$" for country in "A AU C CA Cdn CDN HK MX NT NZ R S U.S. US".split()],
        *"AUD BRL CAD CHF CNY DKK EUR GBP HKD INR JPY KRW MXN NIS NOK RMB SEK USD ZAR".split(),
        *"Kč Ps. RM Rp Rs Rs. kr kr. zł".split(),
    ]
)
PREFIXES = CURRENCIES | {"(", *[f"{each}(" for each in CURRENCIES], *[f"({s}" for s in SYMBOLS]}
SUFFIXES = frozenset({")", "%", ")%", "%)", ") %", "% )", "％", "）", "‰"})
SIGNS = PREFIXES | SUFFIXES
NIL = frozenset("— – - -- --- − n/a na n/m nm n.m. n.a. nil".split())
LONGEST_NOTE = 8
_AROUND_FIGURES = f"{EMPHASIS}()%{SYMBOLS}+-−–. \xa0"
_PUNCTUATION = dict.fromkeys(map(ord, f"{SYMBOLS}{EMPHASIS}()%,.'’ \xa0\u2007\u2009\u202f"))


def is_figure(text: str) -> bool:
    core = text.strip(_AROUND_FIGURES)
    if core.replace(",", "").replace(".", "").isdecimal():
        return True
    return core[:1].isdecimal() and core.translate(_PUNCTUATION).isdecimal()


def is_amount(text: str) -> bool:
    """A figure that is not a year, and so is unlikely to head a column."""
    year = text.strip(EMPHASIS).partition("(")[0].rstrip(EMPHASIS + " \xa0")
    return is_figure(text) and not (len(year) == 4 and year.isdecimal() and "1800" < year < "2200")


def is_nil(text: str) -> bool:
    return (text.strip(EMPHASIS) or "-").lower() in NIL


def _is_value(text: str) -> bool:
    return is_figure(text) or is_nil(text) or is_figure(text.partition("<sup>")[0])


def joins(rows: list[Row], signed: list[int], width: int) -> dict[int, int]:
    """For each of the `signed` columns that holds nothing else, the column that it belongs to."""
    rows = sorted(rows, key=lambda row: -len(row.cells))
    found: dict[int, int] = {}
    # In "4 210 | € | 3 980 | €", each sign is that of the figure before it.
    is_trailing = signed[-1] == width - 1 and any(
        len(row.cells) == width and row.cells[-1].strip(EMPHASIS) in CURRENCIES for row in rows
    )
    for column in () if is_trailing else signed[::-1]:
        figure = found.get(column + 1, column + 1)
        if 0 < column < figure < width and _belongs(rows, column, figure):
            found[column] = figure
    for column in signed:
        figure = found.get(column - 1, column - 1)
        if column not in found and 0 <= figure < column and _belongs(rows, column, figure):
            found[column] = figure
    return found if width - len(found) > 1 else {}


def _belongs(rows: list[Row], column: int, figure: int) -> bool:
    """`rows` has the longest first."""
    has_sign = False
    for row in rows:
        if len(row.cells) <= column:
            break
        if sign := row.confined(column):
            value = row.cells[figure] if figure < len(row.cells) else ""
            if not _fits(sign, value, column < figure):
                return False
            has_sign = has_sign or (value != "" and sign.strip(EMPHASIS) in SIGNS)
    return has_sign


def join(row: Row, columns: dict[int, int]) -> bool:
    """Move each sign into its figure's cell. False if the row has something else in their place."""
    cells = row.cells
    signs = [
        at for at in range(len(cells)) if at in columns and cells[at] and _goes(row, at, columns)
    ]
    if len(signs) > 1:
        signs.sort(key=lambda at: abs(columns[at] - at))
    values: dict[int, str] = {}  # What each figure was by itself.
    for column in signs:
        figure, sign = columns[column], cells[column]
        if figure >= len(cells):
            cells += [""] * (figure + 1 - len(cells))
        value = values[figure] = values.get(figure) or cells[figure]
        if not _fits(sign, value, column < figure):
            return False
        row.replace(figure, _joined(sign, cells[figure], column < figure) if value else sign)
    return True


def _goes(row: Row, first: int, columns: dict[int, int]) -> bool:
    """Whether a cell begins in that column, and has none but those that go."""
    last = first
    if row.is_one_cell(first - 1, first):
        return False
    while row.is_one_cell(last, last + 1):
        last += 1
        if last not in columns:
            return False
    return True


def _fits(sign: str, value: str, is_before: bool) -> bool:
    if not value:
        return True
    bare = sign.strip(EMPHASIS)
    is_sign = bare in PREFIXES if is_before else bare in SUFFIXES or _is_note(bare)
    return is_sign and (_is_value(value) or value.strip(EMPHASIS) in PREFIXES)


def _joined(sign: str, value: str, is_before: bool) -> str:
    """The sign takes the emphasis of its figure."""
    bare = sign.strip(EMPHASIS)
    core = value.lstrip("*_{")
    is_styled = core != value and value[-1] in "*_}" and core.strip(EMPHASIS) != ""
    if is_before:
        at = len(value) - len(core) if is_styled else 0
        return value[:at] + bare + " " * (bare[-1].isalpha() or bare[-1] == ".") + value[at:]
    if bare not in SUFFIXES:
        return value + sign if sign[0] in ")%" else f"{value} {sign}"
    at = len(value.rstrip("*_}")) if is_styled and "\\" not in value else len(value)
    return value[:at] + bare + value[at:]


def _is_note(text: str) -> bool:
    """A unit or the mark of a footnote, which shares the column of `)` and `%`."""
    text = text.replace("<sup>", "").replace("</sup>", "")
    is_short = len(text) <= LONGEST_NOTE and not text[:1].isupper()
    is_figure_of_its_own = is_figure(text) and text[0] not in "()%"
    return text in CURRENCIES or (is_short and not is_figure_of_its_own)
