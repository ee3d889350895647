#include "tests/bench/Holds.h"
#include "tests/support/WindowSuite.h"
#include "ui/Plot.h"
#include "ui/data/ImageView.h"

namespace kp::test {

/// Prints the longest time for which each kind of use holds the window, with a 1 GiB buffer open.
class ViewerBench : public WindowSuite {
    Q_OBJECT

private slots:
    void holds()
    {
        open("kernel void k(global float4 *o) {\n  int x = get_global_id(0), y = get_global_id(1);\n"
             "  o[y * 8192 + x] = (float4)(x / 8192.f, y / 8192.f, (x ^ y) % 256 / 255.f, 1);\n}",
             "[buffers.o]\nsize = [8192, 8192]\n[[launch]]\nkernel = \"k\"\nglobal = [8192, 8192]\n");
        measure("run and first picture", 1, [this](int) { run(); });
        KP_STATUS(outcome, Ok);
        const auto showPage = [this](int page) { press(Qt::Key_1 + page % 4, Qt::ControlModifier); };
        measure("switching views", 16, showPage, 300);
        QTRY_VERIFY_WITH_TIMEOUT(!label("summary").isEmpty(), patienceMs);

        showPage(0);
        auto* picture = find<ImageView>("image");
        measure("zooming the picture", 100, [=](int step) { turnWheel(picture, {150, 150}, step < 50 ? 1 : -1); });
        click("1:1");
        measure("panning the picture", 200, [=](int) { QTest::keyClick(picture, Qt::Key_Right); });
        showPage(1);
        measure("scrolling the table", 200, [this](int step) {
            table()->verticalScrollBar()->setValue(table()->verticalScrollBar()->maximum() / 199 * step);
        });
        showPage(2);
        auto* plot = find<QCustomPlot>("plot");
        QTRY_VERIFY_WITH_TIMEOUT(plot->graphCount() > 0, patienceMs);
        measure("zooming the plot", 200, [=](int step) { turnWheel(plot, {200, 150}, step < 100 ? 1 : -1); });
        measure("switching views again", 16, showPage, 300);
    }
};

KP_SUITE(ViewerBench)

} // namespace kp::test

#include "ViewerBench.moc"
