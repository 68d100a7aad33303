# Turns docs/rules.md into the scdoc source of rocdoctor-rules(5), so that the two cannot differ.
# A table's row becomes a term with its description, which reads better in 80 columns.

function escaped(text,    out, i, letter) {
    for (i = 1; i <= length(text); i++) {
        letter = substr(text, i, 1)
        out = out (letter == "`" ? "*" : index("\\*_", letter) ? "\\" letter : letter)
    }
    return out
}

function inline(text) {
    while (match(text, /\[[^][`]+\]\([a-z-]+\.md\)/))
        text = substr(text, 1, RSTART - 1) link(substr(text, RSTART, RLENGTH)) substr(text, RSTART + RLENGTH)
    return escaped(text)
}

function link(text) {
    sub(/\]/, " ", text)
    return substr(text, 2)
}

function row(line,    cells, count, i) {
    gsub(/\\\|/, "\001", line)
    count = split(line, cells, / *\| */) - 1
    for (i = 2; i <= count; i++) gsub(/\001/, "|", cells[i])
    if (!columns) {
        for (i = 2; i <= count; i++) heading[i] = cells[i]
        columns = count
        return
    }
    print inline(cells[2])
    for (i = 3; i <= count; i++)
        if (cells[i] != "")
            printf "%s\t%s", (i > 3 ? "++\n" : ""), (i > 3 ? heading[i] ": " : "") inline(cells[i])
    print "\n"
}

BEGIN {
    print "rocdoctor-rules(5)\n\n# NAME\n\nrocdoctor-rules - the format of rocdoctor's rules and tables\n"
}
/^```/ { literal = !literal; print "```"; next }
literal { gsub(/\\/, "&&"); print; next }
/^\|[-| ]+$/ { next }
/^\|/ { row($0); next }
{ columns = 0 }
/^# / { print "# DESCRIPTION"; next }
/^## / { print "# " toupper(substr($0, 4)); next }
/^### / { print substr($0, 2); next }
/^[0-9]+\. / { sub(/^[0-9]+/, "") }
/^    / { sub(/^ +/, "\t") }
{ print inline($0) }
END { print "\n# SEE ALSO\n\n*rocdoctor*(1)" }
