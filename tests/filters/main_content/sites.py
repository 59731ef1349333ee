"""Made-up pages with the markup habits of common forum, shop and site software.

Each takes a sentence. KEEP marks what must stay, JUNK what must go; the rest may do either.
"""

# ruff: noqa: E501
TITLE = "KEEP Low water in the harbour"
HEAD = f"<title>{TITLE} | Harbour</title>"
DATED = "<meta property=article:published_time content=2024-05-01>"
# How many sentences each post of a thread has.
THREADS = [[9, 0, 1, 1, 0, 2], [1, 12, 1], [2, 1], [0, 0, 1, 0, 0, 0, 0]]


def links(count=8, word="JUNK"):
    items = (f"<li><a href='/s/{n}'>{word} section {n}</a>" for n in range(count))
    return f"<ul>{''.join(items)}</ul>"


def each(post, say, lengths):
    return "".join(post(n, f"KEEP {say * length}") for n, length in enumerate(lengths))


def bulletin_board(say, lengths):
    def post(n, text):
        return f"""<div id=p{n} class='post has-profile bg{n % 2 + 1}'><div class=inner>
        <dl class=postprofile id=profile{n}><dt><a href=/u class=username>sailor</a>
        <dd class=profile-posts><b>Posts:</b> <a href=/q>JUNK 12</a>
        <dd class=profile-joined><b>Joined:</b> JUNK Mon Jan 04, 2010 9:12 pm</dl>
        <div class=postbody><div id=post_content{n}><h3><a href='#p{n}'>Re: Low water</a></h3>
        <ul class=post-buttons><li><a href=/quote class=button>JUNK Quote</a></ul>
        <p class=author><a href=/p>Post</a> by <a href=/u>sailor</a> » Tue May 07, 2024 8:00 am
        <div class=content>{text}</div><div class=signature>JUNK {say}</div></div></div>
        <div class=back2top><a href=#top class=top>JUNK Top</a></div></div></div><hr>"""

    return f"""{HEAD}<body id=board class='nojs section-viewtopic'><div id=wrap class=wrap>
    <div id=page-header><div class=headerbar><h1>Harbour</h1><p>JUNK {say}</div>
    <div class=navbar>{links()}</div></div><div id=page-body role=main>
    <h2 class=topic-title><a href=/t>{TITLE}</a></h2>
    <div class='action-bar bar-top'><a href=/r class=button>JUNK Post Reply</a></div>
    {each(post, say, lengths)}<div class=jumpbox>{links(30)}</div>
    <div class='stat-block online-list'><h3><a href=/o>Who is online</a></h3><p>No one</div>
    </div><div id=page-footer>JUNK Powered by software</div></div>"""


def message_board(say, lengths):
    def post(n, text):
        return f"""<article class='message message--post js-post' id=js-post-{n}>
        <div class=message-inner><div class='message-cell message-cell--user'>
        <section class=message-user><h4 class=message-name><a href=/u>sailor</a></h4>
        <h5 class=userTitle>JUNK Well-known member</h5><div class=message-userExtras>
        <dl><dt>JUNK Joined<dd>Jan 4, 2010</dl><dl><dt>JUNK Messages<dd>1,204</dl></div></section>
        </div><div class='message-cell message-cell--main'><div class=message-main>
        <header class=message-attribution><a href=/p><time>May 7, 2024</time></a></header>
        <div class=message-content><div class='message-userContent lbContainer'>
        <article class=message-body><div class=bbWrapper>{text}</div></article></div>
        <aside class=message-signature>JUNK {say}</aside></div>
        <footer class=message-footer><a href=/r>JUNK Reply</a></footer></div></div></div></article>"""

    similar = "<div class=structItem><a href=/t>JUNK Another thread about the tide</a> 12</div>"
    return f"""<html data-template=thread_view>{HEAD}<div class=p-pageWrapper><nav>{links()}</nav>
    <div class=p-body><div class=p-body-header><h1 class=p-title-value>{TITLE}</h1></div>
    <div class='p-body-main p-body-main--withSidebar'><div class=p-body-content>
    <div class='block block--messages'><div class='block-body js-replyNewMessageContainer'>
    {each(post, say, lengths)}</div></div>
    <div class=block><h3 class=block-header>Similar threads</h3><div>{similar * 5}</div></div></div>
    <div class=p-body-sidebar>{links()}</div></div></div><footer>JUNK {say}</footer></div>"""


def board_of_tables(say, lengths):
    def post(n, text):
        return f"""<div align=center><div class=page><div id=edit{n}><table id=post{n} class=tborder>
        <tr><td class=thead>05-07-2024, 08:00 AM<td class=thead>#<a href=/p>{n}</a>
        <tr><td class=alt2><div id=postmenu_{n}><a class=bigusername href=/u>sailor</a></div>
        <div class=smallfont>Senior Member</div><div class=smallfont>Join Date: Jan 2010</div>
        <td class=alt1 id=td_post_{n}><div id=post_message_{n}>{text}</div>
        <tr><td class=alt2><td class=alt1><a href=/r><img src=q.gif alt=''></a></table></div></div></div>"""

    return f"""{HEAD}<link rel=canonical href=/showthread.php?t=1>
    <table><tr><td>{links()}</table><table><tr><td><h1>{TITLE}</h1></table>
    <div id=posts>{each(post, say, lengths)}</div>
    <table class=tborder><tr><td class=thead>JUNK Posting Rules<tr><td><div>You may not post</div>
    <div><a href=/b>JUNK BB code</a> is On</div></table><div align=center>JUNK All times are GMT.</div>"""


def topic_for_crawlers(say, lengths):
    def post(n, text):
        return f"""<div id=post_{n} itemprop=comment itemscope itemtype=http://schema.org/Comment
        class='topic-body crawler-post'><div class=crawler-post-meta><span class=creator
        itemprop=author><a href=/u>sailor</a></span> <time>May 7, 2024, 8:00am</time></div>
        <div class=post itemprop=text><p>{text}</div>
        <div itemprop=interactionStatistic><span class=post-likes>JUNK 2 Likes</span></div></div>"""

    row = "<tr><td><a href=/t>JUNK Another topic</a><td>4<td>May 1, 2024"
    return f"""{HEAD}<body class=crawler><noscript><header><a href=/>JUNK</a></header>
    <div id=main-outlet role=main><div id=topic-title><h1><a href=/t>{TITLE}</a></h1></div>
    <div itemscope itemtype=http://schema.org/DiscussionForumPosting>{each(post, say, lengths)}</div>
    <div id=related-topics><h3>Related topics</h3><table><tr><th>Topic<th>Replies<th>Activity
    {row * 5}</table></div></div><footer><nav>{links()}</nav></footer></noscript>"""


def link_aggregator(say, lengths):
    def post(n, text):
        return f"""<tr class='athing comtr' id={n}><td><table><tr><td class=ind><td class=votelinks>
        <td class=default><div><span class=comhead><a href=/u>sailor</a> <a href=/i>2 hours ago</a>
        <span class=navs>| <a href=#n>JUNK next</a></span></span></div><br>
        <div class=comment><div class='commtext c00'>{text}</div>
        <div class=reply><a href=/r>JUNK reply</a></div></div></table>"""

    return f"""{HEAD}<center><table><tr><td>{links()}<tr><td><table class=fatitem><tr><td class=title>
    <a href='https://b.example/'>Low water</a><tr><td>12 points by <a href=/u>ann</a></table>
    <table class=comment-tree>{each(post, say, lengths)}</table><tr><td>{links()}</table></center>"""


def questions_and_answers(say, lengths):
    def post(n, text):
        kind = "answer js-answer" if n else "question js-question"
        return f"""{"<div id=answers><h2>3 Answers</h2>" * (n == 1)}<div class='{kind}'>
        <div class=post-layout><div class=votecell><button>JUNK</button><div>12</div></div>
        <div class=postcell><div class='s-prose js-post-body' itemprop=text><p>{text}</div>
        <div class=js-post-menu><a href=/s>JUNK Share</a></div><div class='post-signature owner'>
        asked May 7 <a href=/u>sailor</a></div></div><div class=comments><ul class=comments-list>
        <li class=comment><span class=comment-copy>{say}</span> <a href=/u>ann</a></ul></div></div></div>"""

    return f"""<html itemscope itemtype=https://schema.org/QAPage>{HEAD}<header>{links()}</header>
    <div class=container><div id=left-sidebar>{links()}</div><div id=content>
    <div id=question-header><h1><a href=/q>{TITLE}</a></h1></div><div id=mainbar role=main>
    {each(post, say, lengths)}<form><h2>Your Answer</h2><textarea></textarea>
    <p>JUNK By posting, you agree to our <a href=/t>terms</a>. {say}</form></div></div>
    <div id=sidebar role=complementary>{links(20)}</div></div></div><footer>JUNK {say}</footer>"""


def comment_styled_posts(say, lengths):
    def post(n, text):
        return f"""<article id=elComment_{n} class='cPost boxComment boxColumns'>
        <aside class=boxComment_author><h3><a href=/u>sailor</a></h3><ul><li>JUNK Members</ul></aside>
        <div class=boxColumn><div id=comment-{n}_wrap class=boxComment_content>
        <div class=boxComment_meta><a href=/p>Posted May 7</a></div>
        <div class=cPost_contentWrap><div class=richText><p>{text}</div></div></div></div></article>"""

    return f"""{HEAD}<link rel=canonical href='https://a.example/topic/12-low-water/'>
    <nav>{links()}</nav><main><div class=pageHeader><h1>{TITLE}</h1></div><div class=cTopic>
    <div id=elPostFeed><form>{each(post, say, lengths)}</form></div></div>
    <div><h2>Join the conversation</h2><a href=/l>JUNK Sign in</a></div></main><footer>JUNK</footer>"""


def issue_tracker(say, lengths):
    def post(n, text):
        return f"""<div class=js-timeline-item><div class='timeline-comment unminimized-comment'>
        <div class=timeline-comment-header><h3><a class=author href=/u>sailor</a> commented
        <a href=#c>May 7</a></h3></div><table><tr><td class='comment-body markdown-body'><p>{text}
        </table></div></div>"""

    return f"""{HEAD}<header>{links()}</header><main><nav>{links()}</nav><h1>{TITLE}</h1>
    <div class=Layout><div class=Layout-main><div class=js-discussion>{each(post, say, lengths)}
    </div></div><div class=Layout-sidebar>JUNK Assignees</div></div></main><footer>JUNK</footer>"""


FORUMS = [
    *(bulletin_board, message_board, board_of_tables, topic_for_crawlers, link_aggregator),
    *(questions_and_answers, comment_styled_posts, issue_tracker),
]


def framed(content, say, head=""):
    return f"""{HEAD}{head}<div class=announcement-bar><p>JUNK Free delivery over 50</div>
    <div class=site-header><a href=/>JUNK</a><div class=menu>{links(40)}</div></div>{content}
    <div class=site-footer><div><h4>JUNK About</h4><p>JUNK {say * 3}</div>{links(20)}</div>
    <div class=cookie-notice><p>JUNK {say * 4}</div>"""


def cards(word, count):
    card = f"""<li class='product type-product'><a href=/p><img src=p.png alt=''>
    <h2 class=product__title>{word} Oilskin jacket</h2><span class=price>{word} 49.00</span></a>
    <a href=/add class='button add_to_cart_button'>Add to cart</a>"""
    return f"<ul class='products columns-4'>{card * count}</ul>"


def product_with_tabs(say):
    review = f"<li class=review><div class=comment-text><p class=meta>Ann</p><p>{say * 2}</div>"
    return framed(
        f"""<main><nav class=breadcrumb>{links(3)}</nav><div class='product type-product'>
        <div class=product-gallery><img src=p.png alt=''></div><div class='summary entry-summary'>
        <h1 class=product_title>{TITLE}</h1><p class=price>KEEP 49.00
        <div class=short-description><p>KEEP {say}</div><form class=cart><button>JUNK</button></form>
        </div><div class=tabs-wrapper><ul role=tablist><li><a href=#d>Description</a></ul>
        <div class='panel entry-content' id=tab-description><h2>KEEP Description</h2>
        <p>KEEP {say * 3}<ul><li>KEEP waterproof<li>KEEP light</ul></div>
        <div class='panel entry-content' style='display:none'><table><tr><th>KEEP Weight<td>KEEP 2 kg
        </table></div><div id=reviews><div id=comments><ol class=commentlist>{review * 8}</ol></div></div>
        </div><section class='up-sells upsells products'><h2>You may also like…</h2>{cards("JUNK", 4)}
        </section></div></main>""",
        say,
        "<meta property=og:type content=product>",
    )


def product_in_sections(say):
    row = f"<details><summary><h2>KEEP Care</h2></summary><div class=rte><p>KEEP {say}</div></details>"
    return framed(
        f"""<main id=MainContent><section class=shop-section><div class='product grid'>
        <div class=grid__item><img src=p.png alt=''></div><div class='product__info grid__item'>
        <h1>{TITLE}</h1><div class=price>KEEP 49.00</div><form><button>JUNK</button></form>
        <div class='product__description rte'><p>KEEP {say * 2}<ul><li>KEEP light</ul></div>
        {f"<div class=accordion>{row}</div>" * 3}<div class=share-button>JUNK</div></div></div></section>
        <section class=shop-section><div class=image-with-text><h2>KEEP Made to last</h2>
        <p>KEEP {say * 2}</div></section>
        <section class=shop-section><h2>Customers also bought</h2>{cards("JUNK", 8)}</section></main>""",
        say,
    )


def terse_product(say):
    specs = "<div class=row><span>KEEP Weight</span> <span>2 kg</span></div>" * 8
    return framed(
        f"""<div class=page><div class=a1><h1>{TITLE}</h1><div><span>KEEP $49.00</span></div>
        <ul>{"<li>KEEP Taped seams throughout" * 5}</ul></div>
        <div class=a2><h2>KEEP Specifications</h2>{specs}</div></div>""",
        say,
    )


def collection(say):
    facet = "<li><label><input type=checkbox> JUNK Blue (12)</label>"
    return framed(
        f"""<main><div class=collection-hero><h1>{TITLE}</h1><div class=rte><p>KEEP {say * 2}</div></div>
        <div class=page-width><div class=facets><h2>JUNK Filter</h2><ul>{facet * 20}</ul>{links()}</div>
        <div class=product-grid-container>{cards("KEEP", 24)}</div></div>
        <div class=seo-text><h2>KEEP Choosing one</h2><p>KEEP {say * 4}<p>KEEP {say * 4}</div></main>""",
        say,
    )


def page_builder(say):
    def widget(kind, content):
        return f"""<div class='builder-element builder-widget builder-widget-{kind}'>
        <div class=builder-widget-container>{content}</div></div>"""

    def section(*columns):
        inner = "".join(f"<div class='builder-column'>{column}</div>" for column in columns)
        return (
            f"<section class=builder-section><div class=builder-container>{inner}</div></section>"
        )

    def blurb(count):
        return widget("heading", "<h2>KEEP Moorings</h2>") + widget(
            "text", f"<p>KEEP {say * count}"
        )

    button = widget("button", "<a class=builder-button href=/c>Get a quote</a>")
    points = widget("icon-list", f"<ul>{'<li><span>KEEP Day and night</span>' * 5}</ul>")
    sections = [
        section(
            widget("heading", f"<h1>{TITLE}</h1>") + widget("text", "KEEP Since 1902") + button
        ),
        section(blurb(5) + widget("text", f"<p>KEEP {say * 4}<p>KEEP {say * 4}")),
        section(*[blurb(1) + button] * 3),
        section(widget("heading", "<h2>KEEP Why us</h2>") + points),
        section(blurb(2)),
    ]
    return framed(f"<div class=builder>{''.join(sections)}</div>", say, DATED)


def landing_page(say):
    feature = (
        f"<div class='p-4 rounded'><h3>KEEP Fast</h3><p>KEEP {say}<a href=/f>Learn more</a></div>"
    )
    question = f"<div class=faq-item><h3><button>KEEP Why?</button></h3><div hidden><p>KEEP {say}</div></div>"
    return framed(
        f"""<div id=app><div class='hero banner'><h1>{TITLE}</h1><p>KEEP {say}<a href=/go>Start</a></div>
        <div class='py-12 bg-white'><h2>KEEP Features</h2><div class=grid>{feature * 6}</div></div>
        <div class='bg-gray mt-4'><h2>KEEP Our story</h2><div><p>KEEP {say * 5}<p>KEEP {say * 6}</div></div>
        <div class=plans><h2>KEEP Plans</h2><ul>{"<li>KEEP Ten berths" * 4}</ul></div>
        <div class=faq><h2>KEEP Questions</h2>{question * 4}</div></div>""",
        say,
    )


def news_front(say):
    card = f"""<div class=teaser><a href=/n><img src=n.png alt=''></a><h3><a href=/n>KEEP Boats
    stranded at dawn</a></h3><p>KEEP {say}</p><time>May 7</time></div>"""
    headlines = f"<section class=brief><h2>KEEP In brief</h2>{links(6, 'KEEP')}</section>"
    return framed(
        f"""<div id=content><h1>{TITLE}</h1><section class=top>{card * 2}</section>
        <section class=grid><h2>KEEP Coast</h2><div>{card * 9}</div></section>{headlines}
        <section class=row><h2>KEEP Inland</h2><div>{card * 3}</div></section></div>""",
        say,
    )


def job_board(say):
    job = """<li><a href=/j class=job><h3>KEEP Harbour pilot</h3><span>KEEP Full time</span></a>"""
    return framed(f"<div><h1>{TITLE}</h1><ul class=results>{job * 20}</ul></div>", say)


def recipe(say):
    comment = f"<li class=comment><article><p>JUNK {say * 2}</article>"
    return framed(
        f"""<main><article class='post category-cookies'><h1>{TITLE}</h1><div class=entry-content>
        <p>KEEP {say * 3}<p>KEEP {say * 3}<div class=recipe-card><h2>KEEP Oat cookies</h2>
        <a class=recipe-print href=/p>JUNK Print</a><div class=recipe-ingredients><h3>KEEP Ingredients</h3>
        <ul>{"<li>KEEP 200 g <a href=/o>rolled oats</a>" * 8}</ul></div>
        <ol itemprop=recipeInstructions>{f"<li><div>KEEP {say}</div>" * 9}</ol></div></div></article>
        <div class=entry-comments><ol>{comment * 40}</ol></div></main>""",
        say,
        DATED,
    )


def hosted_blog(say):
    return f"""{HEAD}<div class=content><div class=header-outer><h1><a href=/>JUNK Blog</a></h1></div>
    <div class=main-outer><div class='widget Blog'><div class=date-outer><h2 class=date-header>May 7</h2>
    <div class='post hentry'><h3 class='post-title entry-title'>{TITLE}</h3>
    <div class='post-body entry-content'><div><span>KEEP {say * 2}</span></div><div><br></div>
    <div>KEEP Look:</div><div class=separator><a href=/i.jpg><img src=i.jpg alt=''></a></div>
    <div><div>KEEP {say * 6}</div><div>KEEP {say * 6}</div></div><div>KEEP Good night</div></div>
    <div class=post-footer>JUNK Posted by Ann</div></div>
    <div class=comments><div class=comment-thread><ol>{f"<li class=comment><p>JUNK {say * 3}" * 8}</ol>
    </div></div></div></div><div class=column-right-outer><div class='widget Text'><p>JUNK {say * 2}</div>
    <div class='widget BlogArchive'>{links(60)}</div></div></div></div>"""


def poem(say):
    verse = f"<p>{'KEEP and the tide went out<br>' * 4}</p>"
    return framed(
        f"<div class=a><h1>{TITLE}</h1><div>{verse * 3}</div></div><div class=b>{links()}</div>",
        say,
    )


def list_article(say):
    item = f"""<div class=pick><h2><a href='https://b.example/buy'>KEEP The best jacket</a></h2>
    <p>KEEP {say * 2}</p><ul><li>KEEP light<li>KEEP warm</ul></div>"""
    return framed(
        f"<article><h1>{TITLE}</h1><div><p>KEEP {say * 6}<p>KEEP {say * 6}</div>{item * 5}</article>",
        say,
        DATED,
    )


def api_reference(say):
    member = f"""<div class=member><div class=signature>KEEP moor(boat, rope)</div>
    <div class=comment><p>KEEP {say}</div></div>"""
    return framed(
        f"""<div class=sidebar>{links(50)}</div><div class=doc><h1>{TITLE}</h1><p>KEEP {say}
        <pre>KEEP</pre><h2 id=methods>Methods</h2>{member * 5}<h2 id=examples>Examples</h2>
        <div class=tabs><div role=tabpanel><pre>KEEP</pre></div>
        <div role=tabpanel hidden><pre>KEEP</pre></div></div></div>""",
        say,
    )


def service_with_testimonials(say):
    praise = f"<div class=slide><p class=words>{say * 4}</p><span class=author>Ann</span></div>"
    return framed(
        f"""<main><div class=intro><h1>{TITLE}</h1><p>KEEP {say * 2}</div>
        <div class=praise>{praise * 3}</div><div class=steps><h2>KEEP How it works</h2>
        <ol>{f"<li>KEEP {say}" * 4}</ol></div><div class=areas><h2>KEEP Where</h2><p>KEEP {say * 2}
        </div></main>""",
        say,
    )


def service_called_an_article(say):
    return framed(
        f"""<main><div class=top><h1>{TITLE}</h1></div><div class=intro><div><p>KEEP {say * 4}
        <p>KEEP {say * 4}</div></div><div class=offer><h2>KEEP Repairs</h2><p>KEEP {say * 3}
        <a href=/r>Repairs and more</a></div><div class=why><h2>KEEP Why us</h2>
        <ul>{"<li>KEEP Day and night service" * 9}</ul><p>KEEP {say * 2}</div></main>""",
        say,
        DATED,
    )


def results_beside_filters(say):
    return framed(
        f"""<main><h1>{TITLE}</h1><div class=filters-layout><div class=facets>{links()}</div>
        {cards("KEEP", 24)}</div></main>""",
        say,
    )


def best_sellers(say):
    return framed(f"<main><h1>{TITLE}</h1><div class=popular>{cards('KEEP', 24)}</div></main>", say)


def link_with_comments(say):
    comment = f"""<div class='thing comment'><div class=entry><p class=tagline><a class=author
    href=/user/ann>ann</a> <time>2 hours ago</time></p><div class=usertext-body><p>KEEP {say}</div>
    <ul class=buttons><li><a href=/p>JUNK permalink</a></ul></div><div class=child>"""
    return f"""{HEAD}<link rel=canonical href='https://a.example/r/boats/comments/1/low_water/'>
    <div class=side><p>JUNK {say}</p>{links()}</div><div role=main><div class=self>
    <h1>{TITLE}</h1><div class=md><p>KEEP {say * 5}<h2>KEEP</h2><ul><li>KEEP</ul><p>KEEP {say * 5}
    </div></div><div class=comment-area>{(comment * 3 + "</div></div>" * 3) * 3}</div></div>"""


def articles_with_authors(say):
    card = f"""<article class=post><time>May 7</time><h2><a href=/p>KEEP Boats stranded at dawn</a></h2>
    <a href=/author/ann>Ann</a><div class=excerpt><p>KEEP {say * 2}</div>
    <a class=more-link href=/p>JUNK Continue reading</a></article>"""
    return framed(f"<main><h1>{TITLE}</h1>{card * 10}</main>", say)


SITES = [
    *(service_with_testimonials, service_called_an_article, results_beside_filters, best_sellers),
    *(link_with_comments, articles_with_authors),
    *(product_with_tabs, product_in_sections, terse_product, collection, page_builder),
    *(landing_page, news_front, job_board, recipe, hosted_blog, poem, list_article, api_reference),
]
