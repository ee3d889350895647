#include "ui/editor/TextCommands.h"

#include <QProcess>
#include <QStandardPaths>

namespace kp {

void toggleComment(Document& document)
{
    using Q = QsciScintilla;
    const QByteArray mark = document.isPad() ? "#" : document.isScript() ? "--" : "//";
    const long from = document.SendScintilla(Q::SCI_GETSELECTIONSTART);
    const long to = std::max(from, document.SendScintilla(Q::SCI_GETSELECTIONEND) - 1);
    std::vector<std::pair<long, long>> lines; // where each starts, and where its text does; the last first
    long indent = LONG_MAX;
    bool isCommented = true;
    for (long line = document.SendScintilla(Q::SCI_LINEFROMPOSITION, to);
         line >= document.SendScintilla(Q::SCI_LINEFROMPOSITION, from); --line) {
        const long text = document.SendScintilla(Q::SCI_GETLINEINDENTPOSITION, line);
        if (text == document.SendScintilla(Q::SCI_GETLINEENDPOSITION, line))
            continue;
        lines.emplace_back(document.SendScintilla(Q::SCI_POSITIONFROMLINE, line), text);
        indent = std::min(indent, text - lines.back().first);
        isCommented &= document.bytesBetween(text, text + mark.size()) == mark;
    }
    document.beginUndoAction();
    for (const auto& [start, text] : lines) {
        const bool hasSpace = document.bytesBetween(text, text + mark.size() + 1) == mark + ' ';
        if (isCommented)
            document.SendScintilla(Q::SCI_DELETERANGE, text, static_cast<long>(mark.size() + hasSpace));
        else
            document.SendScintilla(Q::SCI_INSERTTEXT, static_cast<uintptr_t>(start + indent),
                                   QByteArray(mark + ' ').constData());
    }
    document.endUndoAction();
}

void selectNextOccurrence(Document& document)
{
    using Q = QsciScintilla;
    const long main = document.SendScintilla(Q::SCI_GETMAINSELECTION);
    const bool isWord =
        document.SendScintilla(Q::SCI_ISRANGEWORD, document.SendScintilla(Q::SCI_GETSELECTIONNSTART, main),
                               document.SendScintilla(Q::SCI_GETSELECTIONNEND, main)) != 0;
    document.SendScintilla(Q::SCI_SETSEARCHFLAGS, Q::SCFIND_MATCHCASE | (isWord ? Q::SCFIND_WHOLEWORD : 0));
    document.SendScintilla(Q::SCI_TARGETWHOLEDOCUMENT);
    document.SendScintilla(Q::SCI_MULTIPLESELECTADDNEXT);
}

void formatDocument(Document& document, const std::function<void(const QString&)>& failed)
{
    if (document.isPad() || document.isScript())
        return failed("only OpenCL C can be formatted");
    // Debian installs it under its version's name alone, unless the unversioned package is there too.
    QString program = QStandardPaths::findExecutable("clang-format");
    for (int version = 30; program.isEmpty() && version > 10; --version)
        program = QStandardPaths::findExecutable(phrase("clang-format-%1", version));
    if (program.isEmpty())
        return failed("formatting needs clang-format, which is not installed");

    auto* process = new QProcess(&document);
    QObject::connect(process, &QProcess::finished, &document,
                     [=, &document, before = document.bytes()](int code, QProcess::ExitStatus status) {
                         process->deleteLater();
                         if (code != 0 || status != QProcess::NormalExit)
                             return failed("clang-format failed: " +
                                           QString::fromUtf8(process->readAllStandardError()).simplified().left(300));
                         if (document.bytes() != before)
                             return;
                         const int top = document.firstVisibleLine();
                         const int line = document.placeAt(document.caret()).line;
                         document.replaceBytes(process->readAllStandardOutput());
                         document.goTo({{}, line});
                         document.setFirstVisibleLine(top);
                     });
    process->start(program, {"--fallback-style=WebKit", "--assume-filename=" + document.path() + ".c"});
    process->write(document.bytes());
    process->closeWriteChannel();
}

const std::vector<Snippet>& snippets()
{
    static const std::vector<Snippet> all{
        {"kernel1d", "A Kernel over a Buffer",
         "kernel void map(global const float *in, global float *out, int n)\n{\n"
         "    const int i = get_global_id(0);\n    if (i < n)\n        out[i] = $in[i];\n}\n"},
        {"kernel2d", "A Kernel over a Grid",
         "kernel void grid(global const float *in, global float *out, int width, int height)\n{\n"
         "    const int x = get_global_id(0), y = get_global_id(1);\n    if (x < width && y < height)\n"
         "        out[y * width + x] = $in[y * width + x];\n}\n"},
        {"kernelimage", "A Kernel over an Image",
         "kernel void filter(read_only image2d_t in, write_only image2d_t out)\n{\n"
         "    const sampler_t nearest = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;\n"
         "    const int2 pixel = (int2)(get_global_id(0), get_global_id(1));\n"
         "    write_imagef(out, pixel, $read_imagef(in, nearest, pixel));\n}\n"},
        {"kernelsum", "A Sum for Each Work-Group",
         "kernel void sum(global const float *in, global float *sums, local float *part, int n)\n{\n"
         "    const int i = get_global_id(0), l = get_local_id(0);\n    part[l] = i < n ? $in[i] : 0;\n"
         "    for (int half_size = get_local_size(0) / 2; half_size > 0; half_size /= 2) {\n"
         "        barrier(CLK_LOCAL_MEM_FENCE);\n        if (l < half_size)\n            part[l] += part[l + "
         "half_size];\n    }\n"
         "    if (l == 0)\n        sums[get_group_id(0)] = part[0];\n}\n"},
        {"forstride", "A Loop in Strides of the Launch",
         "for (int i = get_global_id(0); i < n; i += get_global_size(0)) {\n    $\n}"},
        {"printfirst", "A printf from One Work-Item",
         "if (get_global_id(0) == 0 && get_global_id(1) == 0)\n    printf(\"%f\\n\", $);"},
    };
    return all;
}

} // namespace kp
