"""What surrounds a page's content, for the `strict` preset: the idioms, as tables."""

import re

from chowder._core.tags import FOREIGN, HEADING
from chowder._core.words import TokenSet, value_contains
from chowder._events import Start
from chowder._rewriter.context import FIRST_MUTING, IN_SECTION
from chowder._rewriter.rewriter import Rewriter
from chowder._rewriter.rules import Rule
from chowder.filters._preset import IN_BOILERPLATE

ANYWHERE = 1
AT_PAGE_LEVEL = 2  # Within an article or section, these are its own header and footer.
CONTENT = 4
MAIN = 8
PANEL = 16
ARTICLE = 32

NEVER = ("article", "body", "html")

ELEMENTS = TokenSet({ANYWHERE: "nav aside search", AT_PAGE_LEVEL: "header footer"})
ROLES = TokenSet(
    {
        ANYWHERE: "navigation banner contentinfo complementary search menubar",
        CONTENT: "note article doc-footnote doc-endnote doc-endnotes doc-tip doc-notice",
        MAIN: "main",
        ARTICLE: "article",
        PANEL: "dialog alertdialog region",
    }
)
# As a class or an id.
NAMES = TokenSet(
    {
        ANYWHERE: """
            nav navbar navigation main-nav main-navigation main-menu site-nav site-navigation
            global-nav top-nav topnav primary-menu breadcrumb breadcrumbs pagination navbox sidebar
            site-header site-footer global-header global-footer skip-link skip-to-content
            onetrust-consent-sdk onetrust-banner-sdk cybotcookiebotdialog cc-window cc-banner
            didomi-host qc-cmp2-container usercentrics-root truste-consent-track sp_message_*
            osano-cm-window iubenda-cs-banner cmpbox fc-consent-root cky-consent-container
            """,
        AT_PAGE_LEVEL: "footer page-footer masthead",
        CONTENT: "footnote footnotes footnote-list admonition callout starlight-aside",
    }
)
IDS = TokenSet({AT_PAGE_LEVEL: "header page-header colophon"})
CONSENT_WORDS = TokenSet({1: "cookie* consent gdpr*"})
# A recipe may be tagged `cookies`, so a second word must say that this is a notice.
_CONSENT_NOTICE = (
    r"(?i)(?<!\S)(?!tag-|category-)\S{0,40}?(?:"
    r"(?:cookies?|consent|gdpr)[-_]*"
    r"(?:banner|bar|box|consent|container|dialog|disclaimer|law|message|modal|noti|overlay|popup"
    r"|prompt|warning|wrap)|(?:banner|notice|popup|privacy)[-_]*(?:cookie|consent))"
)


def is_cookie_banner(start: Start) -> bool:
    if CONSENT_WORDS.in_parts(start, "class") or CONSENT_WORDS.in_parts(start, "id"):
        names = f"{start.get('class', '')} {start.get('id', '')}"
        if re.search(_CONSENT_NOTICE, names):
            return True
    return bool(ROLES.in_value(start, "role") & PANEL) and value_contains(
        start, "aria-label", "cookie"
    )


def is_boilerplate(start: Start, in_section: bool) -> bool:
    marks = ROLES.in_value(start, "role") | NAMES.in_class(start) | ELEMENTS.of(start.name)
    # A manual's section takes its id from its title, which may well be "Navigation".
    if (start.get("class") or start.name) != "section":
        marks |= NAMES.in_value(start, "id") | IDS.in_value(start, "id")
    if marks & (CONTENT | MAIN):
        return False
    if marks & ANYWHERE or (marks & AT_PAGE_LEVEL and not in_section):
        return True
    return is_cookie_banner(start)


def judge(start: Start, rewriter: Rewriter) -> bool:
    if start._tag.flags & FOREIGN or rewriter.is_spared(start):
        return False
    if start.name == "main" or ROLES.in_value(start, "role") & MAIN:
        rewriter.context = rewriter.context & ~IN_BOILERPLATE | IN_SECTION
    elif ROLES.in_value(start, "role") & ARTICLE:
        rewriter.context |= IN_SECTION
    elif rewriter.context >= FIRST_MUTING or start._tag.flags & HEADING or start.name in NEVER:
        return False
    elif is_boilerplate(start, rewriter.is_within(IN_SECTION)):
        rewriter.keep_words_apart(start)
        rewriter.context |= IN_BOILERPLATE
    return False


RULES = [Rule("main, nav, aside, search, header, footer, [role], tr, td, th, [class], [id]", judge)]
