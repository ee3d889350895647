#include "core/jobs/test/TestSuite.h"
#include "tests/support/WindowSuite.h"
#include "ui/Plot.h"
#include "ui/data/DataPanel.h"
#include "ui/data/ImageView.h"

#include <QMessageBox>

namespace kp::test {

/// With KERNELPAD_THUMBNAILS set to a folder, it also draws the gallery's pictures there.
class GalleryTest : public WindowSuite {
    Q_OBJECT

    QListWidget* showGallery()
    {
        press(Qt::Key_E, Qt::ControlModifier);
        return find<QListWidget>("examples");
    }

    void openRow(QListWidget* list, int row)
    {
        list->setCurrentRow(row);
        QTest::keyClick(list, Qt::Key_Return);
        QTest::qWait(20);
        activate(window.get());
        settle();
    }

    void drawThumbnail(const QString& path)
    {
        QTest::qWait(700);
        QImage picture;
        if (padText().contains("[tune]")) { // its lesson is the search
            press(Qt::Key_T, Qt::ControlModifier | Qt::ShiftModifier);
            settle();
            QVERIFY(find<Plot>("tunePlot")->toPixmap(336, 224).save(path, nullptr, 85));
            return;
        }
        for (const ImageView* view : window->findChildren<ImageView*>())
            picture = view->isVisible() ? view->wholePicture()() : picture;
        for (QCustomPlot* plot : window->findChild<DataPanel*>()->findChildren<QCustomPlot*>())
            picture = plot->isVisible() && picture.isNull() ? plot->toPixmap(336, 224).toImage() : picture;
        picture = picture.scaled(
            336, 224, picture.height() > picture.width() ? Qt::KeepAspectRatio : Qt::KeepAspectRatioByExpanding,
            picture.width() < 130 ? Qt::FastTransformation : Qt::SmoothTransformation);
        QVERIFY(picture.copy(picture.rect() & QRect(0, 0, 336, 224)).save(path, nullptr, 85));
    }

private slots:
    void cleanup() { window.reset(); }

    void everyExampleOpensAsACopyAndRuns()
    {
        const QString folder = qEnvironmentVariable("KERNELPAD_THUMBNAILS");
        start();
        for (int row = 0; row < findPads({projectFile("kernels"), projectFile("docs/bugs")}).size(); ++row) {
            QListWidget* list = showGallery();
            QVERIFY(row < list->count());
            const QString name = list->item(row)->data(Qt::UserRole).toString();
            QVERIFY2(!folder.isEmpty() || !list->item(row)->icon().pixmap(8).isNull(), qPrintable(name));
            openRow(list, row);
            QVERIFY(window->tabs().current()->isUntitled());
            const bool isBug = name.startsWith("bugs/");
            QCOMPARE(window->tabs().current()->bytes(),
                     readFile(projectFile((isBug ? "docs/" : "kernels/") + name + ".cl"), 1 << 20));
            if (isBug)
                continue;
            run();
            KP_STATUS(outcome, Ok);
            if (!folder.isEmpty())
                drawThumbnail(phrase("%1/%2.jpg", folder, name));
        }
    }

    void theFirstExampleMakesWayAndAKernelComesIntoView()
    {
        start();
        window->files().open(
            put("long.cl", QByteArray("// licence\n").repeated(100) + "kernel void k(global int *o) {}\n"));
        settle();
        QCOMPARE(window->tabs().count(), 2);
        QTRY_VERIFY_WITH_TIMEOUT(window->tabs().current()->firstVisibleLine() > 50, patienceMs);
        find<QLineEdit>("launch.0.global")->setFocus();
        QTest::mouseClick(window->tabs().tabBar(), Qt::LeftButton, {}, {20, 10});
        QTRY_VERIFY(window->tabs().current()->hasFocus());

        start();
        paste("// mine");
        window->files().open("long.cl");
        QCOMPARE(window->tabs().count(), 4);
    }

    void pastedHostCodeRunsAndOffersItsPrograms()
    {
        start();
        press(Qt::Key_N, Qt::ControlModifier);
        settle();
        paste("import pyopencl\none = 'kernel void a(global int *o) { o[get_global_id(0)] = 1; }'\n"
              "two = 'kernel void b(global int *p) { p[get_global_id(0)] = 2; }'\n");
        run();
        QCOMPARE(numbersOf(outcome, "o").value(0), 1);
        choose("program.embedded", "two");
        settle();
        run();
        QCOMPARE(numbersOf(outcome, "p").value(0), 2);
    }

    void theFormStartsAfterTheReferences()
    {
        start({projectFile("kernels/matmul.pad.toml")});
        QCOMPARE(find<QComboBox>("launches")->currentText(), "2. tiled");
    }

    void anExamplesPictureGoesAlongWhenItIsSaved()
    {
        start();
        window->files().openExample("sobel");
        settle();
        QDir().mkdir("mine");
        window->files().moveTo(window->tabs().current(), absolutePath("mine/edges.cl"));
        QVERIFY(QDir(Document::untitledFolder()).removeRecursively());
        run();
        KP_STATUS(outcome, Ok);
        QCOMPARE(readFile("mine/scene.png", 1 << 24), readFile(projectFile("kernels/scene.png"), 1 << 24));
    }

    void aMissingPictureDoesNotKeepThePadFromFollowingItsSource()
    {
        start();
        window->files().openExample("sobel");
        settle();
        QVERIFY(QDir(Document::untitledFolder()).remove("scene.png"));
        QDir().mkdir("bare");
        window->files().moveTo(window->tabs().current(), absolutePath("bare/edges.cl"));
        KP_CONTAINS(padText(), "\"edges.cl\"");
    }

    void aNameWithoutAnEndingGetsOneAndTheFolderIsRemembered()
    {
        start();
        run();
        QDir().mkdir("kept");
        chooseFile("Save", absolutePath("kept/fractal"));
        QCOMPARE(QDir("kept").entryList(QDir::Files), QStringList({"fractal.cl", "fractal.pad.toml"}));
        KP_CONTAINS(window->windowTitle(), "fractal.cl");
        QCOMPARE(chooseFile("Save the Exact Data…", "pixels"), absolutePath("kept/picture.npy"));
        QTRY_VERIFY_WITH_TIMEOUT(QFileInfo::exists("kept/pixels.npy"), patienceMs);

        put("kept/taken.cl", "// mine");
        QString question;
        QTimer answerer;
        answerer.callOnTimeout([&] {
            if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
                question = box->text();
                box->button(QMessageBox::No)->click();
            } else if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
                       dialog && !question.isEmpty()) {
                dialog->reject();
            }
        });
        answerer.start(20);
        chooseFile("Save As…", "taken");
        KP_CONTAINS(question, "taken.cl exists");
        QCOMPARE(readFile("kept/taken.cl", 100), "// mine");
    }

    void theWindowExportsUnsavedText()
    {
        start();
        paste("kernel void k(global int *o) { o[0] = 77; }");
        KP_CONTAINS(chooseFile("Python…", absolutePath("host")), "/mandelbrot-python");
        KP_CONTAINS(status(), "Wrote " + absolutePath("host/host.py"));
        KP_CONTAINS(readFile("host/program.cl", 1000), "77");
        QDir().mkdir("mandelbrot-python");
        KP_CONTAINS(chooseFile("Python…", "again"), "/mandelbrot-python-2");
    }
};

KP_SUITE(GalleryTest)

} // namespace kp::test

#include "GalleryTest.moc"
