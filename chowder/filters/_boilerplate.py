"""What tags, roles and names say that a part of a page is for. No word here is one site's.

Main content weighs all of these hints. The `strict` preset drops only what is marked `SURE`.
"""

import re

from chowder._core.style_flags import KEPT
from chowder._core.tags import FOREIGN, HEADING, HEADINGS, PREFORMATTED_ELEMENTS
from chowder._core.words import TokenSet, value_contains
from chowder._events import Start, tag_table
from chowder._metadata.recorder import AUTHOR_WORDS, DATE_WORDS
from chowder._rewriter.context import FIRST_MUTING, IN_SECTION
from chowder._rewriter.rewriter import Rewriter
from chowder._rewriter.rules import Rule
from chowder.filters._idioms.names import SCREEN_READER_ONLY
from chowder.filters._preset import IN_BOILERPLATE

# The model knows each hint by its place, so a change here needs new training.
HINTS = """
    navigation header footer sidebar related advert sharing promotion dialog consent comments
    reviews filters legal shopping control form details author date score signature widget concealed
    hidden main article body content title description note forum caption product price card fold
    carousel code quote list table heading sure
    """.split()
(
    NAVIGATION, HEADER, FOOTER, SIDEBAR, RELATED, ADVERT, SHARING, PROMOTION, DIALOG, CONSENT,
    COMMENTS, REVIEWS, FILTERS, LEGAL, SHOPPING, CONTROL, FORM, DETAILS, AUTHOR, DATE, SCORE,
    SIGNATURE, WIDGET, CONCEALED, HIDDEN, MAIN, ARTICLE, BODY, CONTENT, TITLE, DESCRIPTION, NOTE,
    FORUM, CAPTION, PRODUCT, PRICE, CARD, FOLD, CAROUSEL, CODE, QUOTE, LIST, TABLE, HEADING_TEXT,
    SURE,  # It holds only for a whole class or id, not for a word within one.
    CANCELS,  # What follows it in a name is a state or a topic: `has-sidebar`, `tag-social`.
    CITATION,
    ANCHORED,  # A heading that links can point to, as in documentation.
    PROTECTED,  # By the `keep` option.
) = (1 << place for place in range(len(HINTS) + 4))  # fmt: skip
SITE_WIDE = NAVIGATION | FOOTER | SIDEBAR | DIALOG | CONSENT
BOILERPLATE = SITE_WIDE | RELATED | ADVERT | SHARING | PROMOTION | COMMENTS | FILTERS | LEGAL
SIGNED = AUTHOR | DATE | SCORE
ABOUT_TEXT = SIGNED | DETAILS | SIGNATURE
SUSPECT = BOILERPLATE | ABOUT_TEXT | CONCEALED | FORM | REVIEWS

NAMES = TokenSet(
    {
        NAVIGATION | SURE: """
            nav navbar navigation main-nav main-navigation main-menu site-nav site-navigation
            global-nav top-nav topnav primary-menu breadcrumb breadcrumbs pagination navbox
            site-header global-header skip-link skip-to-content
        """,
        NAVIGATION: """
            navi navigat* navlink* navheader navfooter navpath subnav mainnav sitenav sidenav menu
            menus menubar submenu mainmenu megamenu breadcrumb* crumbs pager paging pagenav topbar
            toolbar skip skiplink* toc dropdown next prev previous jumpbox blogroll drawer offcanvas
        """,
        HEADER | SURE: "masthead",
        HEADER: "header head kopf",
        FOOTER | SURE: "footer page-footer",
        FOOTER | NAVIGATION | SURE: "site-footer global-footer",
        FOOTER: "footer* foot fusszeile colophon printfooter bottom stopka",
        SIDEBAR | SURE: "sidebar",
        SIDEBAR: "sidebar* sphinxsidebar* side aside rail seitenleiste secondary",
        RELATED: """
            related* recommend* recirc* suggest* similar trending popular mostread readmore more
            morestories upnext latest recent recently also upsell* crosssell* relacionad* correlati
            verwandt* outbrain taboola
        """,
        ADVERT: """
            sponsor* advert* ad ads adv adsense adsbygoogle adslot adunit adbox adwrapper dfp
            werbung anzeige publicidad* publicite pubblicita reklam*
        """,
        SHARING: """
            share shares sharing sharebar sharebox sharetools sharedaddy social socials socialmedia
            sociable follow teilen compartir partage* print facebook
        """,
        PROMOTION: """
            promo promos promoted promotion* newsletter* subscri* signup signin login register
            paywall donate donation cta announcement contact feedback
        """,
        DIALOG: "modal popup popover hovercard rollover dialog overlay tooltip toast",
        CONSENT | SURE: """
            onetrust-consent-sdk onetrust-banner-sdk cybotcookiebotdialog cc-window cc-banner
            didomi-host qc-cmp2-container usercentrics-root truste-consent-track sp_message_*
            osano-cm-window iubenda-cs-banner cmpbox fc-consent-root cky-consent-container
        """,
        CONSENT: "cookie* consent gdpr*",
        COMMENTS: """
            comment comments commentlist commentform commentbox kommentar* commentaire* comentario*
            commenti koment* respond disqus* pingback* trackback*
        """,
        REVIEWS: "review reviews testimonial* opinions bewertung*",
        FILTERS: "facet facets filter filters sort sortby sorting refine* search*",
        LEGAL: "copyright disclaimer disclosure legal terms privacy",
        SHOPPING: "cart minicart basket checkout wishlist shipping delivery payment quantity "
        "variant* swatch* stock",
        CONTROL: "btn button buttons actions tools controls editsection noprint nocontent",
        FORM: "form",
        DETAILS: """
            meta metadata postmeta* tags taglist tagcloud topics categories catlinks keywords credit
            credits bio authorbox stats count counter badge
        """,
        AUTHOR: f"{AUTHOR_WORDS} user bigusername nickname poster creator profile "
        "postprofile userinfo",
        DATE: f"{DATE_WORDS} time relativetime updated",
        SCORE: "score vote votes upvote* points like likes rating",
        SIGNATURE: "signature",
        WIDGET: "widget widgets",
        CONCEALED: "hidden hide d-none mobile",
        CONTENT: "main content contents body text prose markdown rte richtext wysiwyg inhalt",
        ARTICLE: "article artikel entry hentry post story news blog recipe",
        BODY: "articlebody articletext postbody postcontent storybody bodytext",
        TITLE: "title headline heading hero headertitle",
        DESCRIPTION: """
            description desc intro lead summary excerpt abstract standfirst subtitle overview detail
            details spec specs specification* feature features
        """,
        NOTE: "note notes footnote* admonition callout warning tip caution infobox sidenote "
        "starlight-aside references deprecat*",
        FORUM: "forum* thread viewtopic showthread postbit discussion question answer answers "
        "message reply",
        CAPTION: "caption* bildunterschrift legende figure photo image gallery",
        PRODUCT: "product pdp",
        PRICE: "price prices pricing",
        CARD: "card cards teaser* tile item listing results products collection",
        FOLD: "tabpanel tabcontent tab tabs pane accordion* collapse collapsible faq* spoiler",
        CAROUSEL: "carousel slider slide slides slick swiper",
        CANCELS: "has with without no not is tag category format enable enabled show above below",
        CONCEALED | CONTROL: SCREEN_READER_ONLY,
    }
)
ROLES = TokenSet(
    {
        NAVIGATION | SURE: "navigation menubar banner search",
        FOOTER | NAVIGATION | SURE: "contentinfo",
        SIDEBAR | SURE: "complementary",
        NAVIGATION: "menu toolbar",
        DIALOG: "dialog alertdialog",
        CONTROL: "button tab",
        FOLD: "tabpanel",
        MAIN: "main",
        ARTICLE: "article",
        NOTE: "note doc-footnote doc-endnote doc-endnotes doc-notice doc-tip",
        CITATION: "doc-noteref",
    }
)
PROPERTIES = TokenSet(
    {
        BODY: "articleBody recipeInstructions recipeIngredient text",
        DESCRIPTION: "description",
        TITLE: "headline",
        COMMENTS: "comment",
        REVIEWS: "review",
        DETAILS: "keywords publisher",
        AUTHOR: "author",
        DATE: "datePublished dateModified dateCreated",
        SCORE: "upvoteCount",
        FORUM: "acceptedAnswer suggestedAnswer",
        PRICE: "offers price",
    }
)
TAGS = tag_table(
    {
        "nav search": NAVIGATION | SURE,
        "header": HEADER | SURE,
        "footer": FOOTER | SURE,
        "aside": SIDEBAR | SURE,
        "dialog": DIALOG,
        "noscript": CONCEALED,
        "button label": CONTROL,
        "form fieldset": FORM,
        "time": DATE,
        "main": MAIN,
        "article": ARTICLE,
        "figure figcaption": CAPTION,
        "details": FOLD,
        PREFORMATTED_ELEMENTS | {"code"}: CODE,
        "blockquote": QUOTE,
        "ul ol dl": LIST,
        "table": TABLE,
        HEADINGS: HEADING_TEXT,
    },
    0,
)

# The strict preset.

_PAGE_HEADERS = ("header", "page-header", "colophon")  # As ids.
# A recipe may be tagged `cookies`, so a second word must say that this is a notice.
_CONSENT_NOTICE = (
    r"(?i)(?<!\S)(?!tag-|category-)\S{0,40}?(?:"
    r"(?:cookies?|consent|gdpr)[-_]*"
    r"(?:banner|bar|box|consent|container|dialog|disclaimer|law|message|modal|noti|overlay|popup"
    r"|prompt|warning|wrap)|(?:banner|notice|popup|privacy)[-_]*(?:cookie|consent))"
)


def is_cookie_banner(start: Start) -> bool:
    if (NAMES.in_parts(start, "class") | NAMES.in_parts(start, "id")) & CONSENT:
        names = f"{start.get('class', '')} {start.get('id', '')}"
        if re.search(_CONSENT_NOTICE, names):
            return True
    is_panel = ROLES.in_value(start, "role") & DIALOG or value_contains(start, "role", "region")
    return bool(is_panel) and value_contains(start, "aria-label", "cookie")


def is_boilerplate(start: Start, in_section: bool) -> bool:
    hints = [TAGS[start._tag.id], ROLES.in_value(start, "role")]
    names = start.get("class", "").split()
    # A manual's section takes its id from its title, which may well be "Navigation".
    if (start.get("class") or start.name) != "section":
        names += start.get("id", "").split()
        hints.append(HEADER | SURE if start.get("id", "").lower() in _PAGE_HEADERS else 0)
    hints += map(NAMES.of, names)
    if any(each & NOTE for each in hints):
        return False
    # Within an article or section, a header and a footer are its own.
    wanted = NAVIGATION | SIDEBAR | CONSENT | (0 if in_section else HEADER | FOOTER)
    return any(each & SURE and each & wanted for each in hints) or is_cookie_banner(start)


def judge(start: Start, rewriter: Rewriter) -> bool:
    if start._tag.flags & FOREIGN or rewriter.is_spared(start):
        return False
    role = ROLES.in_value(start, "role")
    if start._style & KEPT:
        rewriter.context &= ~IN_BOILERPLATE
    elif (TAGS[start._tag.id] | role) & MAIN:
        rewriter.context = rewriter.context & ~IN_BOILERPLATE | IN_SECTION
    elif role & ARTICLE:
        rewriter.context |= IN_SECTION
    elif rewriter.context >= FIRST_MUTING or start._tag.flags & HEADING:
        return False
    elif start.name not in ("article", "body", "html") and is_boilerplate(
        start, rewriter.is_within(IN_SECTION)
    ):
        rewriter.keep_words_apart(start)
        rewriter.context |= IN_BOILERPLATE
    return False


RULES = [
    Rule("main, nav, aside, search, header, footer, [role], tr, td, th, [class], [id]", judge),
    Rule("", judge, style=KEPT),
]
