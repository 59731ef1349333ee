"""Stock phrases by which boilerplate gives itself away where its markup does not.

They only add to signals that need no language, so a language that is missing here loses little.
"""

import re


def _any_of(phrases: str) -> str:
    return "|".join(phrase.strip() for phrase in re.split(r"[;\n]", phrases) if phrase.strip())


# A heading or label over something that is not the article.
_SIGNPOSTS = _any_of(
    r"""
    related(?: (?:articles?|posts?|stories|content|links|news|coverage|videos?|topics|products))?
    you (?:may|might) (?:also )?(?:like|enjoy|be interested in); recommended(?: for you)?
    (?:read|see) (?:more|next); (?:also read|read also); more(?: (?:stories|news|like this))?
    more (?:\w+ )?from .*; don.t miss
    most (?:read|popular); trending(?: now)?; (?:popular|recent|latest) posts
    leave a (?:reply|comment); about the author; (?:similar|related) (?:threads|items|products)
    (?:customers|people|others) (?:\w+ ){0,4}also (?:bought|viewed|liked); recently viewed(?: \w+)?
    frequently bought together; ähnliche produkte; kunden kauften auch; vous aimerez aussi
    share(?: (?:this|on)(?: \w+){0,2})?; like this; follow us; tags
    advert(?:isement)?s?; sponsored
    (?:ähnliche|verwandte|weitere) (?:beiträge|artikel|themen); mehr zum thema; auch interessant
    das könnte (?:sie|dich|ihnen|dir) auch (?:interessieren|gefallen); lesen sie auch
    schreibe einen kommentar; (?:artikel |beitrag )?teilen(?: mit)?
    gefällt mir; anzeige; werbung; schlagwörter; über den autor
    (?:à|a) lire aussi; lire aussi; articles (?:similaires|liés); sur le même (?:sujet|thème)
    laisser un commentaire; partager; publicité
    (?:artículos|noticias|artigos|notícias|posts) relacionad[oa]s; te puede interesar
    comparte(?: esto)?; compartir; compartilh(?:e|ar); publicidade?
    (?:leia|veja) também; articoli correlati; leggi anche; condividi; pubblicità
    lees ook; (?:czytaj|zobacz) (?:także|też|również); reklama
    читайте также; похожие (?:статьи|записи|новости); поделиться; реклама
    相关(?:文章|阅读|新闻|推荐); 相關(?:文章|新聞); 推荐阅读; 延伸閱讀; 猜你喜欢; 分享到?; [广廣]告
    関連記事; あわせて読みたい; おすすめ記事; コメントを残す; シェアする; 広告
    スポンサード?リンク; 관련 ?(?:기사|글); 공유하기; 광고; baca juga; iklan; اقرأ أيضا
    """
)
_COMMENTS = _any_of(
    """
    comments?; responses?; thoughts?(?= on); kommentare?; gedanken?(?= zu); commentaires?; commenti
    coment[aá]rios?; reacties?; komentarz[ey]; комментари[йия]; комментариев
    (?:条|网友)?评论; (?:件の)?コメント; 댓글
    """
)
# How a line begins that sends the reader elsewhere. It counts only if the line has a link.
_POINTERS = _any_of(
    """
    related; read (?:more|also|next); also(?: read)?; see also; more; watch; tags; tagged
    filed under; posted in; lesen sie auch; mehr zum thema; schlagwörter; kategorien?; lire aussi
    à lire aussi; lee también; leia também; leggi anche; lees ook; читайте также; baca juga
    関連記事; 相关阅读; 标签
    """
)
# An appeal to the reader. It too needs a link.
_APPEALS = _any_of(
    r"""
    subscribe (?:to|now|here|today); sign up (?:for|to|here|now); our (?:\w+ ){0,2}newsletters?
    follow (?:us|him|her|me|@?\w+(?: \w+)?) on (?:twitter|facebook|instagram|x)\b
    newsletter abonnieren; folgen sie uns; abonnez-vous; suivez-nous; suscríbete; síguenos
    подписывайтесь
    """
)
_RIGHTS = _any_of(
    """
    all rights reserved; alle rechte vorbehalten; tous droits réservés; todos los derechos
    todos os direitos; все права защищены; 版权所有; 無断転載; 무단 ?전재; this (?:web)?site uses
    diese (?:website|seite) verwendet
    """
)

is_signpost = re.compile(rf"\W*(?:{_SIGNPOSTS}|(?:\d+ ?)?(?:{_COMMENTS}))\W*").fullmatch
# Only with a count: "Comments" alone may head a section of a manual.
counts_comments = re.compile(
    rf"\d+ ?(?:{_COMMENTS})(?: (?:on|to|zu|sur|en) .*|\W*)|(?:{_COMMENTS}) ?[(（]\d+[)）]\W*"
).fullmatch
sends_elsewhere = re.compile(rf"^\W*(?:{_POINTERS}) ?[:：|»>]|\b(?:{_APPEALS})").search
# Day first, month first or year first, with the month as a number or a word.
has_date = re.compile(
    r"(?<!\d)(?:\d\d?[./ ]+(?:de )?\w{1,12}[./, ]+(?:de )?20\d\d|\w{3}\.? \d\d?\w{0,2}, 20\d\d"
    r"|20\d\d[-/.年년] ?\d\d?[-/.月월] ?\d\d?)(?!\d)"
).search
is_notice = re.compile(_RIGHTS).search
