#include "core/data/ImageFormat.h"
#include "tests/support/WindowSuite.h"
#include "ui/Plot.h"
#include "ui/data/DataPanel.h"
#include "ui/data/ImageView.h"
#include "ui/data/PointsView.h"

namespace kp::test {

class ViewerTest : public WindowSuite {
    Q_OBJECT

    /// Runs a kernel on `o`, with one work-item for each element.
    void show(const QByteArray& type, const QByteArray& statement, const QString& buffer, const QString& more = {})
    {
        open("kernel void k(global " + type + " *o) { int i = get_global_id(0); " + statement + " }",
             "[buffers.o]\n" + buffer + "\n[[launch]]\nkernel = \"k\"\nglobal = \"o.count\"\n" + more);
        run();
        QVERIFY2(outcome.result, qPrintable(outcome.message));
        QTRY_VERIFY(!label("summary").isEmpty());
    }

    void showPage(int key) { press(key, Qt::ControlModifier); }
    ImageView* image() const { return find<ImageView>("image"); }

    /// Near its top left, clear of the value that is printed in it.
    QRgb pixel(int x, int y) const
    {
        const QPointF place = image()->positionOf({x, y}) * 0.6 + image()->positionOf({x - 1, y - 1}) * 0.4;
        return image()->grab().toImage().pixel((place * image()->devicePixelRatio()).toPoint());
    }

    static QRgb grey(int level) { return qRgb(level, level, level); }

    void enter(const QString& field, const QString& text)
    {
        type(field, text);
        press(Qt::Key_Return);
    }

    QStringList statistic(const QString& title) const
    {
        const QTreeWidgetItem* row = find<QTreeWidget>("statistics")->findItems(title, Qt::MatchExactly).value(0);
        QStringList cells;
        for (int column = 1; row && column < row->columnCount(); ++column)
            cells.append(row->text(column));
        return cells;
    }

private slots:
    void bytesArePaintedLikeOtherNumbers()
    {
        for (const char* name : {"uchar", "char2", "uchar3", "uchar4", "uchar8", "BGRA unorm_int8", "A snorm_int8"}) {
            const TypePtr builtIn = ElementType::builtIn(name);
            Array array(builtIn ? builtIn : ImageFormat::parse(name).pixelType(), Extent(40, 30));
            std::generate_n(array.data(), array.sizeBytes(),
                            [random = QRandomGenerator()]() mutable { return static_cast<std::byte>(random()); });
            Array everywhere(ElementType::of(scalars::uint8), array.extent()); // which takes the general way
            std::fill_n(everywhere.data(), everywhere.count(), std::byte{1});
            const double white = builtIn ? 200 : 0.8;
            const int last = static_cast<int>(array.type().leaves.size()) - 1;
            for (const PixelMapping& mapping : {PixelMapping{.white = white},
                                                {white / 8, white, 1, true, false},
                                                {.white = white, .onlyLeaf = last, .map = ColourMap::Viridis}})
                QCOMPARE(renderPixels({array}, {3, 2, 35, 25}, 2, mapping),
                         renderPixels({array, {}, everywhere}, {3, 2, 35, 25}, 2, mapping));
        }
    }

    void hugeContentsMakeRoomForTheNextRun()
    {
        open("kernel void k(global const uchar *x, global int *o) { o[0] = x[5]; }",
             "[buffers.x]\nsize = '513 << 20'\nfill = 7\n" + oneElementPad);
        run();
        const MemoryResult& input = outcome.result->memories.front();
        QCOMPARE(input.initial.data(), input.contents.data());
        auto* data = window->findChild<DataPanel*>();
        data->choose("x");
        press(Qt::Key_F5);
        QVERIFY(!window->workbench().results().result());
        settle();
        QCOMPARE(numbersOf(outcome, "o"), Numbers{7});
        QCOMPARE(data->chosen(), "x");
        paste("kernel void k(global uchar *x, global int *o) { x[0] = 1; }");
        press(Qt::Key_F9, Qt::ShiftModifier);
        settle();
        KP_CONTAINS(status(), "start as zeros");
        outcome = {};
    }

    void cleanup() { window.reset(); }

    void anOddWidthHasItsRowsInPlaceInEveryView()
    {
        show("uchar", "o[i] = i * 7;", "size = [7, 5]");
        QCOMPARE(cell(3, 2), "161");
        QTest::mouseClick(table()->viewport(), Qt::LeftButton, {}, table()->cellRect(1, 2).center());
        QCOMPARE(label("probe"), "[9] = 63");
        showPage(Qt::Key_1);
        QCOMPARE(pixel(6, 4), grey(238));
        QCOMPARE(pixel(0, 1), grey(49));
        QTest::mouseClick(image(), Qt::LeftButton, {}, image()->positionOf({4, 3}).toPoint());
        KP_CONTAINS(label("probe"), "175");
        showPage(Qt::Key_2);
        QCOMPARE(table()->current().index, 25U);
    }

    void halvesAndWhatIsNotFinite()
    {
        show("half", "vstore_half(i == 2 ? NAN : i == 4 ? -INFINITY : i * 0.25f, i, o);", "size = [3, 2]");
        QCOMPARE(cell(0, 1) + ' ' + cell(0, 2) + ' ' + cell(1, 1) + ' ' + cell(1, 2), "0.25 nan -inf 1.25");
        chooseAction("NaN or Infinity");
        QTRY_COMPARE(table()->current().index, 2U);
        table()->setFocus();
        press(Qt::Key_F3);
        QTRY_COMPARE(table()->current().index, 4U);
        chooseAction("Hexadecimal");
        KP_CONTAINS(cell(0, 1), "3400");
        showPage(Qt::Key_1);
        QCOMPARE(pixel(2, 0), nonFiniteColour);
        QCOMPARE(pixel(1, 1), nonFiniteColour);
        QCOMPARE(pixel(0, 1), grey(153)); // 0.75 of 1.25
        showPage(Qt::Key_4);
        QCOMPARE(statistic("Mean") + statistic("NaN") + statistic("Infinite") + statistic("Zero"),
                 QStringList({"0.5625", "1", "1", "1"}));
    }

    void equalElementsAndASingleOneHaveEveryView_data()
    {
        QTest::addColumn<int>("side");
        QTest::newRow("all equal") << 5;
        QTest::newRow("single") << 1;
    }

    void equalElementsAndASingleOneHaveEveryView()
    {
        QFETCH(const int, side);
        show("float", "o[i] = 0.1f;", phrase("size = [%1, %1]", side));
        QCOMPARE(cell(side - 1, side - 1), "0.1");
        showPage(Qt::Key_1);
        QCOMPARE(pixel(0, 0), grey(255));
        showPage(Qt::Key_3);
        QTRY_VERIFY(find<QCustomPlot>("plot")->graphCount() > 0);
        const QCPRange range = find<QCustomPlot>("plot")->yAxis->range();
        QVERIFY(range.lower < 0.1 && 0.1 < range.upper);
        showPage(Qt::Key_4);
        QCOMPARE(statistic("Minimum") + statistic("Maximum") + statistic("Deviation"),
                 QStringList({"0.1", "0.1", "0"}));
        const auto* bars = static_cast<QCPBars*>(find<QCustomPlot>("histogram")->plottable(0));
        QTRY_COMPARE(bars->dataCount(), 1);
        QCOMPARE(bars->dataMainValue(0), side * side);
    }

    void structFieldsAreColumnsAndCanBePlottedAgainstEachOther()
    {
        open("typedef struct { char tag; float2 at; } P;\n"
             "kernel void k(global P *o) { int i = get_global_id(0); o[i].tag = -i; o[i].at = (float2)(i * 10, i * i); "
             "}",
             "[buffers.o]\nsize = 4\n[[launch]]\nkernel = \"k\"\nglobal = 4\n");
        run();
        QCOMPARE(table()->columnTitle(0) + ' ' + table()->columnTitle(2), "tag at.y");
        QCOMPARE(cell(3, 0) + ' ' + cell(3, 1) + ' ' + cell(3, 2), "-3 30 9");
        showPage(Qt::Key_6);
        auto* points = find<PointsView>("points");
        QTRY_VERIFY(points->cloud().box[0].high >= 30);
        QTest::mouseClick(points, Qt::LeftButton, {}, points->cloud().positionOf({20, 4, 0}).toPoint());
        KP_CONTAINS(label("probe"), "[2] =");
    }

    void aReducedPictureIsTheMeanOfItsPixels()
    {
        for (const char* size : {"[1998, 500]", "[3000, 2000]"}) { // at once, and after a rest
            show("uchar", "o[i] = i % 3 == 0 ? 255 : 0;", phrase("size = %1", size));
            const auto isEvenGrey = [this] {
                const QImage shown = image()->grab(QRect(image()->rect().center(), QSize(60, 1))).toImage();
                bool isEven = true;
                for (int x = 0; x < shown.width(); ++x)
                    isEven &= std::abs(qGray(shown.pixel(x, 0)) - 85) < 35;
                return isEven;
            };
            QTRY_VERIFY_WITH_TIMEOUT(isEvenGrey(), patienceMs);
        }
    }

    void coloursFarOutsideTheUsualRangeGetOneThatShowsThem()
    {
        show("float4", "o[i] = (float4)((float3)(i % 100 * 3), 1);", "size = [100, 100]");
        QTRY_COMPARE(find<QLineEdit>("white")->text(), "297");
        paste("kernel void k(global float4 *o) { int i = get_global_id(0); o[i] = i == 0 ? 9 : 0.5f; }");
        run();
        QTRY_COMPARE(find<QLineEdit>("white")->text(), "1");
    }

    void theTableWidensForANumberThatItsSampleMissed()
    {
        show("long", "o[i] = i == 501 ? 123456789012345678 : 1;", "size = 1000");
        enter("goTo", "501");
        table()->viewport()->repaint();
        QVERIFY(table()->cellRect(501, 0).width() > table()->fontMetrics().horizontalAdvance(cell(501)) + 6);
    }

    void aSingleSpikeStaysInThePlot()
    {
        show("float", "o[i] = i == 3456789 ? 50 : i % 2;", "size = 5000000\nshow = \"plot\"");
        auto* plot = find<QCustomPlot>("plot");
        QTRY_VERIFY(plot->graphCount() > 0 && plot->graph(0)->dataCount() > 0);
        const auto points = plot->graph(0)->data();
        const auto top = std::max_element(points->constBegin(), points->constEnd(),
                                          [](const auto& a, const auto& b) { return a.value < b.value; });
        QCOMPARE(top->value, 50);
        QVERIFY(std::abs(plot->xAxis->coordToPixel(top->key) - plot->xAxis->coordToPixel(3456789)) <= 2);
        QVERIFY(points->size() < 10'000);
    }

    void goToFindAndReadingAsAnotherType()
    {
        show("uint", "o[i] = i == 70 ? 0x3fc00000 : i;", "size = 100");
        enter("goTo", "42");
        QCOMPARE(label("probe"), "[42] = 42");
        enter("goTo", "100");
        KP_CONTAINS(label("probe"), "There is no element 100");
        enter("findValue", "7");
        QTRY_COMPARE(table()->current().index, 7U);
        chooseAction("Binary");
        QVERIFY(cell(5).remove(' ').endsWith("00000101"));
        chooseAction("Decimal");
        choose("readType", "float");
        QCOMPARE(cell(70), "1.5");
        choose("readType", "uchar");
        find<QSpinBox>("readWidth")->setValue(40);
        QCOMPARE(cell(7, 2) + ' ' + cell(7, 3), "192 63");
    }

    void slicesOfAVolume()
    {
        show("uchar", "o[i] = i * 10;", "size = [3, 2, 4]");
        enter("goTo", "1, 1, 3");
        QCOMPARE(find<QSpinBox>("slice")->value(), 3);
        QCOMPARE(cell(1, 1), "220");
        showPage(Qt::Key_1);
        QTest::keyClick(find<QSpinBox>("slice"), Qt::Key_Down);
        QCOMPARE(pixel(2, 0), grey(140));
    }

    void channelsExposureSrgbAndColourMaps()
    {
        show("float4", "o[i] = (float4)(0.2f, 0.4f, i, 1);", "size = [2, 2]\nshow = \"image\"");
        QCOMPARE(pixel(0, 0), qRgb(51, 102, 0));
        find<QDoubleSpinBox>("exposure")->setValue(1);
        QCOMPARE(pixel(0, 0), qRgb(102, 204, 0));
        find<QDoubleSpinBox>("exposure")->setValue(0);
        chooseAction("Linear to sRGB");
        QCOMPARE(pixel(0, 0), qRgb(124, 170, 0));
        chooseAction("Linear to sRGB");
        choose("channel", "z");
        click("Auto");
        QCOMPARE(pixel(1, 0), grey(85));
        chooseAction("Viridis");
        QVERIFY(qBlue(pixel(0, 0)) > 5 * qGreen(pixel(0, 0)) && qGreen(pixel(1, 1)) > 5 * qBlue(pixel(1, 1)));
    }

    void zoomKeepsThePixelUnderThePointer()
    {
        show("float", "o[i] = i;", "size = [101, 99]");
        const QPointF pointer = image()->positionOf({70, 20});
        const QPointF corner = image()->positionOf({0, 0});
        turnWheel(image(), pointer, 5);
        QVERIFY((image()->positionOf({70, 20}) - pointer).manhattanLength() < 0.01);
        QVERIFY(image()->positionOf({0, 0}).x() < corner.x() - 100);
        QTest::mousePress(image(), Qt::LeftButton, {}, {100, 100});
        QTest::mouseMove(image(), {130, 90});
        QTest::mouseRelease(image(), Qt::LeftButton, {}, {130, 90});
        QVERIFY((image()->positionOf({70, 20}) - pointer - QPointF(30, -10)).manhattanLength() < 0.01);
        click("1:1");
        QCOMPARE((image()->positionOf({10, 0}) - image()->positionOf({0, 0})).x(), 10 / image()->devicePixelRatio());
        click("Fit");
        QCOMPARE(image()->positionOf({0, 0}), corner);
    }

    void comparingWithTheInputTheLastRunAndTheExpected()
    {
        show("uchar", "o[i] += i == 6 ? 51 : 0;", "size = [4, 4]\nfill = 100\nshow = \"image\"",
             "[[check]]\nof = \"o\"\nequals = \"i == 9 and 7 or o[i]\"\n");
        choose("against", "vs before the run");
        QTRY_COMPARE(label("summary"), "1 differs · largest error 51 · PSNR 26.0 dB"); // 10 log10(255² · 16 / 51²)
        QCOMPARE(pixel(2, 1), grey(100));                                              // right of the divider
        click("Flip");
        QCOMPARE(pixel(2, 1), grey(151));
        image()->setFocus();
        press(Qt::Key_Space);
        QCOMPARE(pixel(2, 1), grey(100));
        click("Difference");
        QVERIFY(pixel(2, 1) != pixel(1, 1) && pixel(1, 1) == pixel(3, 3));
        showPage(Qt::Key_2);
        chooseAction("Changed Element");
        QTRY_COMPARE(table()->current().index, 6U);
        chooseAction("Mismatch");
        QTRY_COMPARE(table()->current().index, 9U);
        choose("version", "As expected");
        QCOMPARE(cell(2, 1), "7");
        choose("version", "The result");
        run();
        choose("against", "vs previous run");
        QTRY_COMPARE(label("summary"), "No element differs");
    }

    void twoViewsShareTheSelection()
    {
        show("float", "o[i] = i;", "size = [70, 70]");
        showPage(Qt::Key_5);
        auto* second = window->findChildren<QTabBar*>("views").back();
        QTest::mouseClick(second, Qt::LeftButton, {}, second->tabRect(1).center());
        QTest::qWait(50);
        turnWheel(image(), image()->positionOf({60, 50}), 8);
        QTest::mouseClick(image(), Qt::LeftButton, {}, image()->positionOf({60, 50}).toPoint());
        QVERIFY(table()->isVisible() && image()->isVisible());
        QCOMPARE(table()->current().index, 3560U);
    }

    void whatIsShownAndTheExactDataCanBeTakenAway()
    {
        show("float", "o[i] = i * 2.5f;", "size = [2, 2]");
        chooseAction("Copy the Exact Data as Text");
        QTRY_COMPARE(QApplication::clipboard()->text(), "0\t2.5\n5\t7.5\n");
        chooseAction("Copy the Picture as Shown");
        QTRY_COMPARE(QApplication::clipboard()->image().size(), QSize(2, 2));
        QCOMPARE(QApplication::clipboard()->image().pixel(0, 1), grey(170));
    }

    void theLastRowOfAHugeBufferCanBeReached()
    {
        // Untouched pages take no memory.
        Array huge(ElementType::of(scalars::uint8), Extent((std::uint64_t{1} << 32) + 5));
        huge.set(huge.count() - 1, 0, 9);
        ArrayTable view;
        view.setContents({"huge", huge});
        view.show();
        view.verticalScrollBar()->triggerAction(QAbstractSlider::SliderToMaximum);
        const auto last = static_cast<std::int64_t>(huge.count() - 1);
        QVERIFY(view.viewport()->rect().contains(view.cellRect(last, 0)));
        const int top = view.cellRect(last, 0).top();
        turnWheel(view.viewport(), {50, 50}, 1);
        QCOMPARE(view.cellRect(last - 3, 0).top(), top);
        QTest::keyClick(&view, Qt::Key_End);
        QCOMPARE(view.current().index, huge.count() - 1);
        QCOMPARE(view.cellText(view.current().index, 0), "9");
    }
};

KP_SUITE(ViewerTest)

} // namespace kp::test

#include "ViewerTest.moc"
