"""What an element's tag, role and names say that it is for. No word here is one site's."""

from chowder._core.aliases import Index
from chowder._core.words import TokenSet
from chowder._events import Start, tag_table
from chowder.filters._main_content.measure import words_in_class, words_in_id

FURNITURE = 1 << 0  # The site's, not the page's: menus, footers, adverts, related links.
COMMENTS = 1 << 1
ASIDE = 1 << 2  # Beside the text. Furniture on most pages, but notes in documentation.
TRIMMING = 1 << 3  # About the text: bylines, dates, tags. Content too goes by these names.
CONTROL = 1 << 4
CONCEALED = 1 << 5  # Probably hidden by a style sheet.
CONTENT = 1 << 6
BODY_TEXT = 1 << 7  # Declared to be the text of an article.
MAIN = 1 << 8
ARTICLE = 1 << 9
NOTE = 1 << 10
FORUM = 1 << 11
CAPTION = 1 << 12
OFFER = 1 << 13
FRAME = 1 << 14  # Trimming in an article, but what other pages are built of: banners, widgets.
CANCELS = 1 << 15  # What follows it in a name is a state or a topic: `has-sidebar`, `tag-social`.
HIDDEN = 1 << 16  # By its own attributes.
STORY = 1 << 17
EMBED = 1 << 18
ANCHORED = 1 << 19  # A heading whose words are its id, or its section's, as in documentation.
PERSON = 1 << 20
DATE = 1 << 21
SIGNATURE = 1 << 22  # A poster's, or a function's.
FOLD = 1 << 23  # A tab or an accordion, which is hidden only until it is asked for.
WIDGET = 1 << 24
CONSENT = 1 << 25
BODY = 1 << 26  # With `STORY`, a name such as `entry-content`.
FACET = 1 << 27
CLUTTER = FURNITURE | COMMENTS | ASIDE | CONTROL

NAMES = TokenSet(
    {
        FURNITURE: """
            nav navi navbar navigation* navbox navlinks subnav topnav mainnav sitenav menu menus
            menubar submenu mainmenu megamenu breadcrumb* crumbs pagination pager paging pagenav
            footer* foot fusszeile colophon masthead topbar toolbar skip skiplink*
            related* recommend* recirc* suggested similar trending popular mostread readmore
            morestories upnext promo promos promoted promotion* sponsor* advert* ad ads adv adsense
            adsbygoogle adslot adunit adbox adwrapper dfp werbung anzeige publicidad* publicite
            pubblicita reklam* relacionad* correlati verwandt*
            share shares sharing sharebar sharebox sharetools sharedaddy social socials socialmedia
            sociable teilen compartir partage* newsletter* subscribe* subscription* signup signin
            login paywall donate donation cta modal popup popover hovercard
            upsell* crosssell* sortby minicart wishlist jumpbox
            copyright disclaimer bio authorbox tagcloud blogroll searchform searchbox
            editsection printfooter catlinks noprint nocontent feedback
        """,
        FURNITURE | FACET: "facet facets filters",
        FURNITURE | CONSENT: "cookie* consent gdpr",
        COMMENTS: "comment comments commentlist commentform commentbox kommentar* commentaire* "
        "comentario* commenti reviews respond disqus* pingback* trackback*",
        ASIDE: "sidebar* aside rail seitenleiste",
        TRIMMING: """
            meta metadata postmeta* tags taglist topics categories keywords more next prev previous
            tools actions buttons btn button print follow like likes rating vote credit credits
            search toc dropdown tooltip counter
        """,
        TRIMMING | PERSON: "byline* author authors autor",
        TRIMMING | DATE: "date dateline datum timestamp time posted published",
        TRIMMING | SIGNATURE: "signature",
        TRIMMING | FRAME: "teaser* banner header overlay",
        TRIMMING | FRAME | WIDGET: "widget widgets",
        PERSON: "user username nickname avatar poster profile postprofile userinfo",
        FOLD: "tabpanel tabcontent tab pane panel accordion* collapse collapsible faq* spoiler",
        CONTENT: "main",
        CONTENT | BODY: "content body text prose markdown",
        CONTENT | STORY: "article articlebody artikel entry hentry post story",
        EMBED: "embed*",
        NOTE: "note notes footnote* admonition callout warning tip caution infobox sidenote",
        FORUM: "forum* thread viewtopic showthread postbit discussion question answer answers",
        CAPTION: "caption* bildunterschrift legende",
        OFFER: "price prices product",
        CANCELS: "has with without no not is tag category format enable enabled show above below",
    }
)
CLASSES = TokenSet(
    {
        CONCEALED: "hidden hide sr-only screen-reader-* screenreader* visually-hidden "
        "visuallyhidden offscreen off-screen d-none element-invisible show-for-sr",
    }
)
ROLES = TokenSet(
    {
        FURNITURE: "navigation menu menubar banner contentinfo search dialog alertdialog toolbar",
        ASIDE: "complementary",
        CONTROL: "button",
        FOLD: "tabpanel",
        MAIN: "main",
        ARTICLE: "article",
        NOTE: "note doc-footnote doc-endnotes doc-notice doc-tip",
    }
)
PROPERTIES = TokenSet(
    {
        BODY_TEXT: "articleBody reviewBody recipeInstructions",
        COMMENTS: "comment",
        TRIMMING: "keywords publisher",
        TRIMMING | PERSON: "author",
        TRIMMING | DATE: "datePublished dateModified dateCreated",
        FORUM: "acceptedAnswer suggestedAnswer",
        OFFER: "offers price",
    }
)
TAGS = tag_table(
    {
        "nav footer dialog search": FURNITURE,
        "aside": ASIDE,
        "button select textarea label": CONTROL,
        "header": TRIMMING | FRAME,
        "time": TRIMMING | DATE,
        "main": MAIN,
        "article": ARTICLE | STORY,
        "figcaption": CAPTION,
    },
    0,
)


def hints_of(start: Start) -> Index:
    """All but those of its id, which may only repeat a heading."""
    hints: Index = TAGS[start._tag.id]
    if start._has_attributes():
        hints |= words_in_class(NAMES, start, CANCELS) | ROLES.in_value(start, "role")
        hints |= PROPERTIES.in_value(start, "itemprop") | CLASSES.in_class(start)
    return hints


def hints_of_id(start: Start) -> Index:
    return words_in_id(NAMES, start, CANCELS)
