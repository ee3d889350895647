#include "ui/editor/Lexers.h"

#include "core/data/ElementType.h"
#include "core/pad/Pad.h"
#include "ui/Theme.h"

#include <QApplication>
#include <QPalette>
#include <Qsci/qscilexercpp.h>
#include <Qsci/qscilexerlua.h>
#include <Qsci/qscilexerpython.h>

namespace kp {
namespace {

QByteArray openClTypes()
{
    return "bool void size_t ptrdiff_t intptr_t uintptr_t unsigned signed sampler_t event_t queue_t image1d_t "
           "image1d_array_t image1d_buffer_t image2d_t image2d_array_t image2d_depth_t image3d_t atomic_int "
           "atomic_uint " +
           ElementType::builtInNames().join(' ').toLatin1();
}

class OpenClLexer : public QsciLexerCPP {
public:
    using QsciLexerCPP::QsciLexerCPP;

    const char* keywords(int set) const override
    {
        static const QByteArray types = openClTypes();
        if (set == 1) {
            return "kernel __kernel global __global local __local constant __constant private __private generic "
                   "__generic "
                   "read_only __read_only write_only __write_only read_write __read_write pipe break case const "
                   "continue "
                   "default do else enum extern false for goto if inline restrict return sizeof static struct switch "
                   "true "
                   "typedef union volatile while __attribute__";
        }
        if (set == 2)
            return types.constData();
        // "^" makes a word a prefix.
        return set != 4 ? nullptr
                        : "^get_global_ ^get_local_ ^get_group_ ^get_image_ ^get_sub_group ^convert_ ^as_ ^read_image "
                          "^write_image "
                          "^atomic_ ^atom_ ^native_ ^vload ^vstore ^work_group_ ^sub_group_ ^CLK_ get_num_groups "
                          "get_work_dim "
                          "barrier mem_fence printf abs acos all any asin atan atan2 ceil clamp clz cos cosh cross "
                          "degrees distance "
                          "dot exp exp2 exp10 fabs floor fma fmax fmin fmod fract hypot isfinite isinf isnan length "
                          "log log2 log10 "
                          "mad mad24 max min mix mul24 normalize popcount pow pown powr radians rint rotate round "
                          "rsqrt select "
                          "shuffle sign sin sincos sinh smoothstep sqrt step tan tanh trunc";
    }
};

/// QScintilla has no lexer for TOML, and Python's comes close.
class PadLexer : public QsciLexerPython {
public:
    using QsciLexerPython::QsciLexerPython;

    const char* keywords(int set) const override
    {
        return set == 1 ? "program params buffers images samplers launch host check tune true false inf nan" : nullptr;
    }
};

using Colouring = std::initializer_list<std::pair<QColor, std::initializer_list<int>>>;

QsciLexer* coloured(QsciLexer* lexer, Colouring colouring)
{
    const QPalette palette = QApplication::palette();
    lexer->setDefaultFont(codeFont());
    lexer->setDefaultPaper(palette.base().color());
    lexer->setDefaultColor(palette.text().color());
    lexer->setFont(codeFont());
    lexer->setPaper(palette.base().color());
    lexer->setColor(palette.text().color());
    for (const auto& [colour, styles] : colouring) {
        for (const int style : styles)
            lexer->setColor(colour, style);
    }
    return lexer;
}

} // namespace

QsciLexer* makeLexer(const QString& path, QObject* parent)
{
    const Theme& theme = Theme::current();
    if (isPadPath(path) || path.endsWith(".py", Qt::CaseInsensitive)) {
        using L = PadLexer;
        return coloured(new L(parent), {{theme.keyword, {L::Keyword}},
                                        {theme.number, {L::Number}},
                                        {theme.comment, {L::Comment, L::CommentBlock}},
                                        {theme.string,
                                         {L::DoubleQuotedString, L::SingleQuotedString, L::TripleSingleQuotedString,
                                          L::TripleDoubleQuotedString}}});
    }
    if (path.endsWith(".lua", Qt::CaseInsensitive)) {
        using L = QsciLexerLua;
        return coloured(new L(parent), {{theme.keyword, {L::Keyword}},
                                        {theme.number, {L::Number}},
                                        {theme.comment, {L::Comment, L::LineComment}},
                                        {theme.string, {L::String, L::Character, L::LiteralString}},
                                        {theme.function, {L::BasicFunctions}}});
    }
    using L = OpenClLexer;
    return coloured(new L(parent), {{theme.keyword, {L::Keyword}},
                                    {theme.type, {L::KeywordSet2}},
                                    {theme.function, {L::GlobalClass}},
                                    {theme.number, {L::Number}},
                                    {theme.string, {L::DoubleQuotedString, L::SingleQuotedString}},
                                    {theme.preprocessor, {L::PreProcessor}},
                                    {theme.comment,
                                     {L::Comment, L::CommentLine, L::CommentDoc, L::CommentLineDoc,
                                      L::CommentDocKeyword, L::CommentDocKeywordError, L::PreProcessorComment}}});
}

} // namespace kp
