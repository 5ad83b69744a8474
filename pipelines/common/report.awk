# Makes one self-contained HTML page from a text in a small part of Markdown:
#
#     # Title   ## Section   ### Part   - list item   > notice   **bold**   `code`   ``` block ```
#     {{name}}                 a value, always as plain text; an unknown name is an error
#     @values FILE             reads values from a table of two columns, name and value
#     @table FILE caption      a TSV file; long decimals are rounded, verdicts (below) coloured,
#                              and a row with a cell "paper" is set in italics
#     @figure FILE caption     an SVG file
#     @stat VALUE | caption    a headline number
#     @text FILE               a file as it is, in a fixed-width block
#     @include FILE            more of this language, such as a script printed
#     @contents                links to the sections
#     @row [REM] ... @end      side by side, each at least REM wide (default 16)
#     @details summary ... @end
#     @if NAME ... [@else ...] @end     true unless the value is unset, empty or 0
#
# A FILE is relative to `folder`, which is the page's own. Only figures are trusted as markup.

BEGIN {
    GOOD = "^(yes|holds|met|fair|reached|recovered)$"
    BAD = "^(no|does not hold|missed|unfair|not reached|not recovered)$"
    for (argument = 1; argument < ARGC; argument++) include(ARGV[argument])
    if (depth) fail("an @end is missing")
    print "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">"
    print "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">"
    print "<title>" title "</title>\n<style>"
    css_lines = read(style, css)
    for (at = 1; at <= css_lines; at++) print css[at]
    print "</style>\n</head>\n<body>\n<main>"
    for (at = 1; at <= lines; at++) print ((at in is_contents) ? "<nav>" contents "</nav>" : page[at])
    print "</main>\n</body>\n</html>"
    exit
}

function fail(message) {
    print "report: " place message > "/dev/stderr"
    exit 1
}

function read(path, into,    count, line, status) {
    while ((status = (getline line < path)) > 0) into[++count] = line
    if (status < 0) fail("cannot read " path)
    close(path)
    return count + 0
}

function emit(html) {
    page[++lines] = html
}

function escape(text) {
    gsub(/&/, "\\&amp;", text)
    gsub(/</, "\\&lt;", text)
    gsub(/>/, "\\&gt;", text)
    return text
}

function rounded(text,    size) {
    if (text !~ /^-?[0-9]*\.[0-9][0-9][0-9][0-9][0-9]+(e[-+]?[0-9]+)?$/) return text
    size = text + 0 < 0 ? -text : text + 0
    return sprintf(size >= 1000 ? "%.0f" : size >= 10 ? "%.1f" : size >= 0.01 || !size ? "%.3f" : "%.2g", text)
}

function enclose(text, pattern, width, tag,    done) {
    while (match(text, pattern)) {
        done = done substr(text, 1, RSTART - 1) "<" tag ">" substr(text, RSTART + width, RLENGTH - 2 * width) "</" tag ">"
        text = substr(text, RSTART + RLENGTH)
    }
    return done text
}

function fill(html,    done, name) {
    while (match(html, /[{][{][A-Za-z0-9_.-]+[}][}]/)) {
        name = substr(html, RSTART + 2, RLENGTH - 4)
        if (!(name in value)) fail("there is no value " name)
        done = done substr(html, 1, RSTART - 1)
        html = substr(html, RSTART + RLENGTH)
        done = done escape(rounded(value[name]))
    }
    return done html
}

function inline(text) {
    return fill(enclose(enclose(escape(text), "`[^`]+`", 1, "code"), "[*][*][^*]+[*][*]", 2, "strong"))
}

function caption(text) {
    return text == "" ? "" : "<figcaption>" inline(text) "</figcaption>"
}

function read_values(path,    rows, count, row, cells) {
    count = read(path, rows)
    for (row = 1; row <= count; row++) if (split(rows[row], cells, "\t") > 1) value[cells[1]] = cells[2]
}

function table(path, text,    rows, count, width, row, at, cells, wordy, html, class, tag, shown) {
    count = read(path, rows)
    width = split(rows[1], cells, "\t")
    for (row = 2; row <= count; row++)
        for (at = split(rows[row], cells, "\t"); at > 0; at--)
            if (cells[at] !~ /^$|^([-+<>]? ?[0-9.]+(e[-+]?[0-9]+)?( ?(%|x|×|s|±|of|to) ?[-0-9.% ]*)*)$/) wordy[at] = 1
    emit("<figure>" caption(text) "<div class=\"scroll\"><table" (width > 8 ? " class=\"dense\"" : "") "><thead>")
    for (row = 1; row <= count; row++) {
        split(rows[row], cells, "\t")
        tag = row == 1 ? "th" : "td"
        html = ""
        for (at = 1; at <= width; at++) {
            class = !(at in wordy) ? "number" : cells[at] ~ GOOD ? "good" : cells[at] ~ BAD ? "bad" : ""
            if (class == "" && length(cells[at]) <= 18 && cells[at] ~ /[ -]/) class = "short"
            shown = escape(rounded(cells[at]))
            # A long column name may wrap, so that a wide table fits the page.
            if (row == 1) gsub(/_/, "_<wbr>", shown)
            html = html "<" tag (class == "" ? "" : " class=\"" class "\"") ">" shown "</" tag ">"
        }
        emit((row > 1 && rows[row] ~ /(^|\t)paper(\t|$)/ ? "<tr class=\"quoted\">" : "<tr>") html "</tr>" (row == 1 ? "</thead><tbody>" : ""))
    }
    emit("</tbody></table></div></figure>")
}

# Ids get a prefix, since all the figures of a page share one set of them.
function figure(path, text,    rows, count, row, started) {
    count = read(path, rows)
    figures++
    emit("<figure>")
    for (row = 1; row <= count; row++) {
        if (!started && match(rows[row], /<svg/)) {
            started = 1
            rows[row] = substr(rows[row], RSTART)
        }
        if (!started || rows[row] ~ /^[ \t]*(<desc>Produced by GNUPLOT.*)?$/) continue
        sub(/<title>(Gnuplot|gnuplot_plot_[0-9a-z_]*)<\/title>/, "", rows[row])
        gsub(/[ \t]id=["']|href=["']#|url[(]#/, "&f" figures "-", rows[row])
        emit(rows[row])
    }
    if (!started) fail(path " is not an SVG file")
    emit(caption(text) "</figure>")
}

function verbatim(path,    rows, count, row) {
    count = read(path, rows)
    emit("<pre>")
    for (row = 1; row <= count; row++) emit(escape(rows[row]))
    emit("</pre>")
}

function close_paragraph() {
    if (paragraph != "") emit("<" kind ">" inline(paragraph) "</" kind ">")
    paragraph = ""
}

function close_block() {
    close_paragraph()
    if (kind == "li") emit("</ul>")
    kind = ""
}

function heading(level, text) {
    text = inline(text)
    if (level == 1 && title == "") {
        title = text
        gsub(/<[^>]*>/, "", title)
    }
    if (level == 2) contents = contents "<a href=\"#section-" (++sections) "\">" text "</a>"
    emit("<h" level (level == 2 ? " id=\"section-" sections "\"" : "") ">" text "</h" level ">")
}

function prose(line,    starts) {
    starts = line ~ /^- / ? "li" : line ~ /^> / ? "aside" : ""
    if (starts != "") line = substr(line, 3)
    else if (kind == "") starts = "p"
    if (starts != "" && starts != kind) {
        close_block()
        kind = starts
        if (kind == "li") emit("<ul>")
    }
    if (starts == "li") close_paragraph()
    paragraph = paragraph (paragraph == "" ? "" : " ") line
}

function open_group(opening, closing, shown) {
    hidden[depth + 1] = hidden[depth] || !shown
    closer[++depth] = closing
    if (!hidden[depth] && opening != "") emit(opening)
}

function directive(word, rest,    path, text, bar) {
    path = text = rest
    sub(/ .*/, "", path)
    sub(/^[^ ]* */, "", text)
    if (path !~ /^\//) path = folder path
    bar = index(rest, " | ")
    if ((word == "@end" || word == "@else") && !depth) fail(word " has no beginning")
    if (word == "@if") open_group("", "", (rest in value) && value[rest] != "" && value[rest] != "0")
    else if (word == "@else") hidden[depth] = hidden[depth - 1] || !hidden[depth]
    else if (word == "@row") open_group("<div class=\"row\" style=\"--least: " (rest + 0 ? rest + 0 : 16) "rem\">", "</div>", 1)
    else if (word == "@details") open_group(hidden[depth] ? "" : "<details><summary>" inline(rest) "</summary>", "</details>", 1)
    else if (word == "@end") { if (!hidden[depth--]) emit(closer[depth + 1]) }
    else if (hidden[depth]) return
    else if (word == "@values") read_values(path)
    else if (word == "@table") table(path, text)
    else if (word == "@figure") figure(path, text)
    else if (word == "@text") verbatim(path)
    else if (word == "@include") include(path)
    else if (word == "@contents") is_contents[++lines] = 1
    else if (word == "@stat" && bar)
        emit("<div class=\"stat\"><b>" inline(substr(rest, 1, bar - 1)) "</b>" inline(substr(rest, bar + 3)) "</div>")
    else fail("cannot understand " word " " rest)
}

function include(path,    rows, count, row, line, word, fenced) {
    count = read(path, rows)
    for (row = 1; row <= count; row++) {
        place = path ":" row ": "
        line = word = rows[row]
        sub(/ .*/, "", word)
        if (line ~ /^(@|#+ |```|$)/) close_block()
        if (!fenced && line ~ /^@/) directive(word, substr(line, length(word) + 2))
        else if (hidden[depth]) continue
        else if (line ~ /^```/) emit((fenced = !fenced) ? "<pre>" : "</pre>")
        else if (fenced) emit(fill(escape(line)))
        else if (word ~ /^#+$/) heading(length(word), substr(line, length(word) + 2))
        else if (line != "") prose(line)
    }
    close_block()
}
