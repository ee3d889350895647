#include "core/data/formats/DataFile.h"
#include "tests/support/Suite.h"

#include <QStringEncoder>

namespace kp::test {

class TextFileTest : public QObject {
    Q_OBJECT

    static Array read(const QString& path, const QString& type)
    {
        return readDataFile(path, {.type = ElementType::builtIn(type)});
    }

private slots:
    void tablesAsPeopleSaveThem_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("plain") << QByteArray("1.5,2,3\n4,5,6\n");
        QTest::newRow("header, BOM, CRLF") << QByteArray("\xEF\xBB\xBFx,y,z\r\n1.5,2,3\r\n\r\n4,5,6");
        QTest::newRow("decimal commas") << QByteArray("sep=;\nWerte 2024;;\n1,5;2;3\n;;\n4;5;6\n");
        QTest::newRow("title") << QByteArray("Results of 2024-03-01\n\n1.5\t2\t3\n4\t5\t6\n");
        QTest::newRow("numpy") << QByteArray("# a b c\n1.5e+00 2.0e+00 3.0e+00\n  4 5   6 # last\n");
        QTest::newRow("quoted, with a margin") << QByteArray(",\"1.5\",\"2\", \"3\",\r,4,5,+6,\r");
        QTest::newRow("pandas' index") << QByteArray(",a,b,c\n0,1.5,2,3\n1,4,5,6\n");
        QTest::newRow("pandas' index, read and saved again") << QByteArray("Unnamed: 0,a,b,c\n0,1.5,2,3\n1,4,5,6\n");
        QTest::newRow("R's row names") << QByteArray("\"\",\"a\",\"b\",\"c\"\n\"1\",1.5,2,3\n\"2\",4,5,6\n");
        QTest::newRow("R's table") << QByteArray("\"a\" \"b\" \"c\"\n\"1\" 1.5 2 3\n\"2\" 4 5 6\n");
        QTest::newRow("comments in capitals") << QByteArray("#TODO\n1.5,2,3 #NOTE this\n#OLD DATA\n4,5,6\n");
        QTest::newRow("a tab after each cell") << QByteArray("1.5\t2\t3\t\n4\t5\t6\t\n");
        QTest::newRow("UTF-16") << QByteArray(
            QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom)(QString("1.5\t2\t3\n4\t5\t6")));
    }

    void tablesAsPeopleSaveThem()
    {
        QFETCH(QByteArray, text);
        const Array table = read(put("t.CSV", text), "float");
        QCOMPARE(numbersOf(table), Numbers({1.5, 2, 3, 4, 5, 6}));
        QCOMPARE(toText(table.extent()), "3×2");
    }

    void aValueKeepsItsPlaceOrTheFileIsRefused_data()
    {
        QTest::addColumn<QString>("message");
        const auto add = [](const char* text, const char* message) { QTest::newRow(text) << QString(message); };
        add("1,oops\n3,4\n", "line 1, column 2: 'oops'");
        add("1,2,3\n4,,6\n", "line 2, column 2: the cell is empty");
        add("1,2,3\n4,5,\n7,8,9", "line 2, column 3");
        add("1\t2\t3\n4\t5\t\n7\t8\t9\n", "line 2, column 3: the cell is empty");
        add("1\t2\t3\n4\t\t6\n", "line 2, column 2: the cell is empty");
        add("1\t2\t3\n\t5\t6\n", "line 2, column 1: the cell is empty");
        add("a,b,c\n1,2,\n4,5,\n", "line 2, column 3: the cell is empty");
        add("v\n1.5\n\"\"\n3.5\n", "line 3, column 1: the cell is empty");
        add("a,b,c\n1,n/a,n/a\n4,5,6\n", "line 2, column 2: 'n/a' marks a missing");
        add("NULL,NULL\n4,5\n", "line 1, column 1: 'NULL'");
        add("v\nNA\n4\n", "line 2, column 1: 'NA'");
        add("1,2\n3,#N/A\n", "line 2, column 2: '#N/A'");
        add("1;#NV;3\n4;5;6\n", "line 1, column 2: '#NV'");
        add("1\n#SPILL!\n3\n", "line 2, column 1: '#SPILL!'");
        add("1\n#¡VALOR!\n3\n", "line 2, column 1");
        add("1.0 2.0\n1.#INF 4.0\n", "line 2, column 1: '1.#INF'");
        add("1.5\n#Value!\n2\n", "line 2, column 1: '#Value!'");
        add("a,b,c\nx,2,\n4,5,6\n", "line 2");
        add("a,b,c\n1,2,3,bad\n4,5,6\n", "line 2, column 4: 'bad'");
        add("a b c\nerr err 3\n4 5 6\n", "line 2, column 1: 'err'");
        add("a,b\nerror,error\n4,5\n", "line 2, column 1: 'error'");
        add("a,b\n1,2\n3,4\nEnd\n", "line 4: 'End'");
        add("Wert\n1,5E-03\n2,25\n", "ambiguous");
        add("Wert\n1.234,5\n2.345,25\n", "ambiguous");
        add("v\n1,234.5\n2,345.25\n", "ambiguous");
        add("5%,6%\n1,2", "'5%'");
        add("1,5\t2,5\n", "ambiguous");
        add("1.234;2,5\n", "ambiguous");
        add("Temp\n1,5\n2\n3,25", "ambiguous");
        add("Wert\n1,5\n2,25\n", "ambiguous");
        add(",a\n7,1.5\n3,2.5\n", "the first column is ambiguous");
        add("1e300\n", "line 1, column 1: 1e+300 does not fit");
    }

    void aValueKeepsItsPlaceOrTheFileIsRefused()
    {
        QFETCH(QString, message);
        KP_CONTAINS(errorOf([] { read(put("t.csv", QTest::currentDataTag()), "float"); }), message);
    }

    void aListMayHaveRowsOfAnyLength()
    {
        QCOMPARE(numbersOf(read(put("t.txt", "1, 2, 3,\n4, 5,\n6\n"), "int")), Numbers({1, 2, 3, 4, 5, 6}));
    }
};

KP_SUITE(TextFileTest)

} // namespace kp::test

#include "TextFileTest.moc"
