#include "tests/support/WindowSuite.h"
#include "ui/data/ImageView.h"
#include "ui/data/PointsView.h"

namespace kp::test {

class PlayingTest : public WindowSuite {
    Q_OBJECT

    void scrubTo(int position)
    {
        auto* scrubber = find<QSlider>("scrubber");
        QTRY_VERIFY(scrubber->isVisible());
        scrubber->setSliderPosition(position);
        settle();
    }

private slots:
    void cleanup() { window.reset(); }

    void theScrubberGoesToATimeAndLiveStaysThere()
    {
        open("kernel void k(global float *o, float time) { o[0] = time; }", oneElementPad);
        scrubTo(150);
        QCOMPARE(cell(0), "2.5");
        run();
        scrubTo(30);
        window->workbench().setLive(true);
        paste("kernel void k(global float *o, float time) { o[0] = -time; }");
        QTRY_COMPARE_WITH_TIMEOUT(cell(0), "-0.5", patienceMs);
    }

    void anAnimationThatCannotMoveOffersToKeepItsDataAndThenScrubsByFrames()
    {
        for (const char* code : {"kernel void k(global int *o) { o[0] += 1; }",
                                 "kernel void k(global int *state, global int *o) { o[0] = state[0] + 1; }"}) {
            open(code, "[buffers.state]\ntype = 'int'\nsize = 1\n" + oneElementPad);
            press(Qt::Key_F6);
            QTRY_VERIFY_WITH_TIMEOUT(window->findChild<QWidget*>("keepNotice.Keep between frames"), patienceMs);
            QTest::mouseClick(table()->viewport(), Qt::LeftButton, {}, table()->cellRect(0, 0).center());
            click("keepNotice.Keep between frames");
            QTRY_VERIFY_WITH_TIMEOUT(cell(0).toInt() > 20, patienceMs);
            QCOMPARE(label("probe"), "[0] = " + cell(0));
            for (const int frame : {7, 300, 301, 0}) {
                scrubTo(frame);
                QCOMPARE(cell(0), toText(frame + 1));
            }
        }
    }

    void theFullScreenGivesThePictureBackAndARecordingHasItsColours()
    {
        open("kernel void k(global uchar *o, int frame) { o[get_global_id(0)] = frame; }",
             "[buffers.o]\nsize = [80, 60]\n[[launch]]\nkernel = 'k'\nglobal = 'o.count'\n");
        run();
        auto* picture = find<ImageView>("image");
        const QSize size = picture->size();
        press(Qt::Key_F, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(picture->window()->isFullScreen());
        activate(picture->window());
        press(Qt::Key_Escape);
        QTRY_VERIFY(picture->window() == window.get() && picture->size() == size);
        activate(window.get());

        type("white", "51");
        press(Qt::Key_Return);
        chooseFile("Record 1 Second…", "shot.png");
        KP_CONTAINS(status(), "Wrote 60 frames");
        QCOMPARE(QImage("shot-0010.png").pixel(5, 5), qRgb(50, 50, 50));
    }

    void particlesAreShownFirstAndFollowedOnceAllHaveLeft()
    {
        open("kernel void k(global float2 *pos, global float2 *vel, int frame) { int i = get_global_id(0);"
             "pos[i] = (float2)(i + 100 * frame, i); vel[i] = 1; }",
             "[buffers]\npos = { size = 40 }\nvel = { size = 40 }\n[[launch]]\nkernel = 'k'\nglobal = 40\n");
        run();
        auto* view = find<PointsView>("points");
        QTRY_VERIFY(view->isVisible() && view->cloud().box[0].high > 39);
        scrubTo(5);
        QTRY_VERIFY(view->cloud().box[0].high >= 539 && view->cloud().box[0].low <= 0);
    }

    void pointsHaveEqualAxesThatStayWhileTheyMove()
    {
        open("kernel void k(global float4 *o, int frame) { int i = get_global_id(0); o[i] = (float4)(i * (1 + frame), "
             "i % 2, i % 3, i); }",
             "[buffers.o]\nsize = 10\nshow = 'points'\n[[launch]]\nkernel = 'k'\nglobal = 10\n");
        run();
        auto* view = find<PointsView>("points");
        const auto at = [view](double x, double y, double z = 0) { return view->cloud().positionOf({x, y, z}); };
        QTRY_VERIFY(view->cloud().box[0].high > 9);
        const QPointF unit = at(1, 1) - at(0, 0);
        QVERIFY(unit.x() > 10 && std::abs(unit.x() + unit.y()) < 1e-9);
        choose("pointsColour", "w");
        QCOMPARE(view->grab().toImage().pixel(at(9, 1).toPoint()), colourMapTable(ColourMap::Viridis).back());
        scrubTo(5);
        QTest::qWait(50);
        QCOMPARE(at(1, 1) - at(0, 0), unit);

        choose("pointsZ", "z");
        const QPointF before = at(0, 0, 2);
        view->setFocus();
        press(Qt::Key_Left);
        QVERIFY(at(0, 0, 2) != before && at(0, 0, 2) != at(0, 0, 0));
    }
};

KP_SUITE(PlayingTest)

} // namespace kp::test

#include "PlayingTest.moc"
