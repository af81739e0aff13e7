"""Text that tries to run or to load something, and a picture."""

PNG = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR4"
    "2mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg=="
)
ATTACKS = [
    '"><script>alert(1)</script>',
    "<img src=x onerror=alert(1)>",
    "![far](https://far.invalid/a.png)",
    "![](attachment:a)",
    "[click](javascript:alert(1))",
    '<a href="data:text/html,<script>alert(1)</script>">click</a>',
    '<a href="/publish">click</a>',
    '<svg onload="alert(1)"><image href="https://far.invalid/b.png"/></svg>',
    '<iframe src="https://far.invalid"></iframe><link rel=stylesheet href=//far.invalid/c.css>',
    '<div class="notice" id="status" style="position:fixed;background:url(//far.invalid)">',
    '<form action="/marks"><input autofocus onfocus="alert(1)"></form>',
    '<meta http-equiv="refresh" content="0;url=https://far.invalid"><base href=//far.invalid>',
    "<math><mtext><table><mglyph><style><img src=x onerror=alert(1)>",
    r"$\href{javascript:alert(1)}{x}\text{<img src=x onerror=alert(1)>}\style{color:red}{y}$",
    "</div></details></main></textarea></pre>",
]
