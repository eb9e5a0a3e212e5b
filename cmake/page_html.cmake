# Puts the bundled script and style into the page. Run in the build folder, with -DWEB=SOURCE/web.
file(READ main.js SCRIPT)
file(READ main.css STYLE)
file(READ ${WEB}/../NOTICES.md NOTICES)
file(READ ${WEB}/page/index.html page)
string(CONFIGURE "${page}" page @ONLY)
file(WRITE page.html "${page}")
