#include "report/terminal.h"

#include "base/escape.h"
#include "base/text.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { WIDEST = 100, NARROWEST = 40 };

static FILE *redirected;

static FILE *output(void)
{
    return redirected ? redirected : stdout;
}

void print_to(FILE *stream)
{
    redirected = stream;
}

static bool has_colour(void)
{
    return !redirected && isatty(STDOUT_FILENO) && text_is_empty(getenv("NO_COLOR")) &&
           !text_equal(getenv("TERM"), "dumb");
}

/* One conversion of printf. It exists so that every %s is escaped, and knows no * width. */
static void print_argument(const char *conversion, va_list *arguments)
{
    char type = conversion[strlen(conversion) - 1];
    if (type == '%')
        fputc('%', output());
    else if (type == 's')
        fprintf(output(), conversion, escape_terminal(va_arg(*arguments, const char *)));
    else if (strchr("feg", type))
        fprintf(output(), conversion, va_arg(*arguments, double));
    else if (strpbrk(conversion, "lzj")) /* NOLINT(bugprone-branch-clone): the types differ */
        fprintf(output(), conversion, va_arg(*arguments, long));
    else
        fprintf(output(), conversion, va_arg(*arguments, int));
}

void print_styled(Style style, const char *format, ...)
{
    static const char *const codes[] = {"", "1", "2", "32", "1;33", "1;31"};
    bool coloured = style != STYLE_PLAIN && has_colour();
    va_list arguments;
    va_start(arguments, format);
    if (coloured)
        printf("\033[%sm", codes[style]);
    while (*format) {
        bool converts = *format == '%';
        size_t length = converts ? 2 + strcspn(format + 1, "%csduxofeg") : strcspn(format, "%");
        if (converts)
            print_argument(text_slice(format, length), &arguments);
        else
            fwrite(format, 1, length, output());
        format += length;
    }
    if (coloured)
        fputs("\033[0m", stdout);
    va_end(arguments);
}

static size_t line_width(void)
{
    struct winsize size;
    if (redirected || ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) || size.ws_col < NARROWEST)
        return WIDEST;
    return size.ws_col < WIDEST ? size.ws_col : WIDEST;
}

void print_wrapped(unsigned indent, const char *text)
{
    size_t width = line_width(), column = 0;
    FOR_EACH_TEXT (word, text_fields(escape_terminal(text), ' ')) {
        if (column && column + 1 + strlen(word) > width) {
            fputc('\n', output());
            column = 0;
        }
        int gap = column ? 1 : (int)indent;
        fprintf(output(), "%*s%s", gap, "", word);
        column += (size_t)gap + strlen(word);
    }
    fputc('\n', output());
}
