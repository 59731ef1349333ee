"""Words by which short lines of text, a page's address and its declared types give it away.

Each counts as its group, so what the model learns in one language holds in the others. They only
add to signals that need no language.
"""

from chowder._core.words import TokenSet

# Only ASCII is matched in any case.
_LINES = [
    """
    related recommended similar popular trending latest recent recently also next previous more
    ähnliche* Ähnliche* verwandte* weitere interessant interessieren beliebt* neueste* meistgelesen*
    aussi similaires liés relacionad* interesar también também correlati anche gerelateerd* ook
    także też również podobne najnowsze также похожие Похожие σχετικ* Σχετικ* επίσης juga terkait
    相关* 相關* 推荐* 推薦* 延伸* 猜你* 热门* 関連* おすすめ* あわせて* 관련* أيضا
    """,
    """
    comment comments responses reply replies thoughts kommentar* antworten gedanken commentaire*
    comentario* comentário* commenti reactie* komentar* комментар* Комментар* σχόλι* Σχόλι* yorum*
    评论* 网友* 評論* コメント* 댓글*
    """,
    "review reviews rating ratings rated stars bewertung* avis opinion* opinie recensioni отзыв*",
    """
    share tweet facebook twitter linkedin pinterest whatsapp instagram follow print teilen drucken
    partager compart* condividi delen udostępnij drukuj поделит* Поделит* 分享* シェア* 공유*
    """,
    """
    subscribe newsletter* sign log login register contact email donate demo abonn* anmelden kontakt
    suscr* iscriviti zaloguj подпис* Подпис* 订阅* 登录*
    """,
    """
    © copyright reserved privacy cookie cookies terms affiliate vorbehalten datenschutz* impressum
    réservés reservados riservati zastrzeżone защищены 版权* 版權* 無断* 무단* javascript browser
    advertisement sponsored anzeige werbung publicité publicidad* pubblicità reklama реклама Реклама
    广告* 広告* 광고*
    """,
    "cart shipping delivery returns stock checkout warenkorb versand* panier livraison carrito",
    """
    by author posted published updated tags tagged filed categories min autor* veröffentlicht
    schlagw* kategorie* auteur publié publicado автор* Автор* 作者* 来源* 责任* 标签*
    """,
    "faq faqs questions fragen preguntas domande",
    "references sources notes footnotes bibliography quellen literatur einzelnachweise références",
    "description features specifications specs details overview ingredients beschreibung zutaten",
]
LINES = TokenSet({1 << place: words for place, words in enumerate(_LINES)})
LEGAL_LINE, REVIEWS_LINE = LINES.of("copyright"), LINES.of("reviews")
RELATED_LINE, COMMENTS_LINE = LINES.of("related"), LINES.of("comments")
FACTS_LINE, SOURCES_LINE = LINES.of("ingredients"), LINES.of("bibliography")
OTHER_PAGES = RELATED_LINE | COMMENTS_LINE
STOCK_LINE = (1 << 8) - 1  # The groups that speak against content.

# Types of schema.org and Open Graph, and words of the address.
_SUBJECTS = [
    "article blogposting newsarticle reportagenewsarticle recipe",
    "product productgroup product.item og:product",
    "itemlist collectionpage product.group searchresultspage",
    "discussionforumposting qapage",
    "service localbusiness professionalservice softwareapplication faqpage",
    "techarticle apireference",
    "dated",
    "/blog /blogs /news /article /articles /post /posts",
    "/product /products /p /dp /item /itm",
    "/collections /category /categories /c /shop /tag /topics",
    "/forum* /thread /threads /topic /t /questions /comments /discuss* /community /showthread "
    "/viewtopic",
    "/service* /solutions /features /platform",
    "/doc /docs /documentation /reference /api /manual /wiki /developer /library",
    # The model has no feature for the rest. These are the generators of manuals.
    """
    @antora @asciidoc* @docbook @docfx @docusaurus @docutils @doxygen @exdoc @gitbook @gtk-doc
    @javadoc* @latex2html @makeinfo @mdbook @mkdocs* @pandoc @pdoc @rustdoc @sphinx @starlight
    @texi2* @vitepress
    """,
]
SUBJECTS = TokenSet({1 << place: words for place, words in enumerate(_SUBJECTS)})
THREAD = SUBJECTS.of("qapage") | SUBJECTS.of("/thread")
GENERATED_MANUAL = SUBJECTS.of("@doxygen")
