#include "tests/support/WindowSuite.h"
#include "ui/devices/DeviceExplorer.h"

namespace kp::test {

class ExplorerTest : public WindowSuite {
    Q_OBJECT

    QStringList shownRows() const
    {
        QStringList rows;
        for (QTreeWidgetItemIterator item(find<QTreeWidget>("properties")); *item; ++item) {
            QStringList cells;
            for (int column = 0; column < (*item)->columnCount(); ++column)
                cells.append((*item)->text(column));
            if ((*item)->parent())
                rows.append(cells.join('|'));
        }
        return rows;
    }

private slots:
    void cleanup() { window.reset(); }

    void searchCopyAndExport()
    {
        start();
        press(Qt::Key_F4);
        DeviceExplorer* explorer = window->findChild<DeviceExplorer*>();
        activate(explorer);
        type("search", "address_bits");
        QCOMPARE(shownRows(), QStringList{"Address width|64 bits|CL_DEVICE_ADDRESS_BITS|64"});
        clickItem(find<QTreeWidget>("properties")->topLevelItem(0)->child(0));
        press(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->text(), "Address width\t64 bits\tCL_DEVICE_ADDRESS_BITS\t64");
        QVERIFY(find<QTableWidget>("formats")->findItems("✓", Qt::MatchExactly).size() > 20);

        explorer->exportReport("own.md");
        KP_CONTAINS(readFile("own.md", 1 << 20), "| Address width | 64 bits |");
        explorer->exportReport("own.json");
        explorer->openReport("own.json");
        find<QLineEdit>("search")->clear();
        click("onlyDifferences");
        QCOMPARE(shownRows(), QStringList());
    }

    void anotherMachinesReportStandsBesideThisOne()
    {
        start();
        DeviceExplorer* explorer = window->showExplorer();
        activate(explorer);
        explorer->openReport(projectFile("tests/fixtures/h200-report.json"));
        QVERIFY(!shownRows().filter("Address width").isEmpty());
        click("onlyDifferences");
        QVERIFY(shownRows().filter("Address width").isEmpty());
        QVERIFY(shownRows().contains("Kind|CPU|GPU|") && shownRows().contains("Warp size|–|32|CL_DEVICE_WARP_SIZE_NV"));
    }

    void measuredPeaksAreKept()
    {
        start();
        activate(window->showExplorer());
        click("measure");
        QTRY_VERIFY_WITH_TIMEOUT(!shownRows().filter("Memory bandwidth").isEmpty(), 4 * patienceMs);
        start();
        const Peaks peaks = window->workbench().devices().report()->peaks.first();
        for (const double rate : {peaks.memoryGbPerS, peaks.floatGflopPerS, peaks.doubleGflopPerS, peaks.writeGbPerS,
                                  peaks.readGbPerS, peaks.launchLatencyNs})
            QVERIFY(rate > 0 && std::isfinite(rate));
    }

    void theChooserSwitchesDevices()
    {
        qputenv("OCL_ICD_FILENAMES", "libRusticlOpenCL.so.1");
        qputenv("RUSTICL_ENABLE", "llvmpipe");
        start({put("a.cl", squareKernel)});
        qunsetenv("OCL_ICD_FILENAMES");
        const QString other = find<QComboBox>("deviceChooser")->itemText(1);
        choose("deviceChooser", other);
        run();
        KP_STATUS(outcome, Ok);
        QCOMPARE(outcome.device, other);
        QVERIFY(!window->findChild<QWidget*>("alert"));

        QSettings().setValue("device", "Some platform|A GPU that has gone");
        start({"a.cl"});
        KP_CONTAINS(label("alert.text"), "A GPU that has gone, is not there now");
        QSettings().remove("device");
        qunsetenv("RUSTICL_ENABLE");
    }

    void withoutADriverTheWindowSaysWhatToInstall()
    {
        QDir().mkdir("none");
        const QByteArray drivers = qgetenv("OCL_ICD_VENDORS");
        qputenv("OCL_ICD_VENDORS", "none");
        restart(); // which leaves the layout as the window makes it
        qputenv("OCL_ICD_VENDORS", drivers);
        KP_CONTAINS(status(), "pocl-opencl-icd");
        QVERIFY(find<QScrollArea>("deviceSummary")->isVisible());
    }
};

KP_SUITE(ExplorerTest)

} // namespace kp::test

#include "ExplorerTest.moc"
