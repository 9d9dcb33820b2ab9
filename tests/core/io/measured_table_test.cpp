#include "core/io/measured/measured_table.h"

#include "core/base/text.h"
#include "core/io/measured/cell_number.h"
#include "core/model/model.h"
#include "tests/support/python.h"
#include "tests/support/suite.h"

#include <QStringEncoder>
#include <QTemporaryDir>

#include <random>

using namespace oscilla;
using namespace oscilla::test;

namespace {

MeasuredTable sampleTable(const QString& name) {
    return readMeasuredTable(sourcePath("tests/data/measured/" + name).toStdString());
}

MeasuredTable tableOf(std::string text, const TableFormat& format = {}) {
    return parseMeasuredTable(std::move(text), "a.csv", format);
}

QString notesOf(const MeasuredTable& table) {
    return QString::fromStdString(joined(table.notes, " "));
}

constexpr const char* archiveScript = R"(
import sys, zipfile
with zipfile.ZipFile(sys.argv[1] + '/phone.zip', 'w', zipfile.ZIP_DEFLATED) as z:
    z.writestr('meta/device.csv', 'property,value\n1,2\n')
    z.write(sys.argv[2], 'Raw Data.csv')
    z.writestr('Gyroscope.csv', 't,w\n0,0.5\n1,0.25\n')
with zipfile.ZipFile(sys.argv[1] + '/book.xlsx', 'w', zipfile.ZIP_DEFLATED) as z:
    z.writestr('xl/workbook.xml', '<workbook><sheets><sheet name="R &amp; D" r:id="rId7"/></sheets></workbook>')
    z.writestr('xl/_rels/workbook.xml.rels',
               '<Relationships><Relationship Id="rId7" Target="worksheets/s.xml"/></Relationships>')
    z.writestr('xl/sharedStrings.xml', '<sst><si><t>t</t></si><si><r><t>&#952; </t></r><r><t>(rad)</t></r></si></sst>')
    z.writestr('xl/worksheets/s.xml', '<worksheet><cols><col min="1"/></cols><sheetData>'
        '<row r="2"><c r="B2" t="s"><v>0</v></c><c r="C2" t="s"><v>1</v></c></row>'
        '<row r="3"><c r="A3" s="1"/><c r="B3"><v>0</v></c><c r="C3"><f>B3+1</f><v>1.234</v></c></row>'
        '<row r="4"><c r="B4"><v>1</v></c><c r="C4"><v>-2.5E-3</v></c></row></sheetData></worksheet>')
)";

} // namespace

class MeasuredTableTest : public QObject {
    Q_OBJECT
private slots:
    void readsWhatLabProgramsSave() {
        const MeasuredTable tabs = sampleTable("tracker-tabs.txt");
        QCOMPARE(joined(namesOf(tabs.columns)), "t, x, y");
        QCOMPARE(tabs.rowCount(), 181u);
        QVERIFY(tabs.notes.empty());

        const MeasuredTable tracks = sampleTable("tracker-two-tracks.txt");
        QCOMPARE(joined(namesOf(tracks.columns)), "t, mass A: x, mass A: y, mass B: x, mass B: y");
        QCOMPARE(tracks.columns[1].values.back(), -1.484857e-2);
        QCOMPARE(findColumn(tracks, "x"), 1u);
        QCOMPARE(findColumn(tracks, "mass b x"), 3u);

        const MeasuredTable vernier = sampleTable("vernier.csv");
        QVERIFY(vernier.format.encoding == Encoding::Windows1252);
        QCOMPARE(vernier.columns[2].unit, "m/s²");
        QCOMPARE(findColumn(vernier, "position"), 1u);

        const MeasuredTable pasco = sampleTable("pasco.csv");
        QCOMPARE(pasco.columns[0].name, "Time (s) Run #1");
        QCOMPARE(pasco.columns[3].values.front(), 0.02957);
        QVERIFY(std::isnan(pasco.columns[3].values.back()));
        VERIFY_CONTAINS(messageOf([&] { findColumn(pasco, "Position"); }), "2 or 4");
        VERIFY_CONTAINS(messageOf([&] { findColumn(pasco, "5"); }), "from 1 to 4");

        QCOMPARE(sampleTable("phyphox.csv").columns[2].values.front(), -2.404772160);
    }

    void readsLikeTheCleanFile_data() {
        QTest::addColumn<QByteArray>("bytes");
        const auto add = [](const char* name, const QByteArray& bytes) { QTest::newRow(name) << bytes; };
        const QString clean = "t,x\n0,1.5\n0.5,-2.25\n1,1250.5\n";
        add("clean", clean.toUtf8());
        add("UTF-16 with a mark",
            QStringEncoder(QStringEncoder::Utf16BE, QStringEncoder::Flag::WriteBom)(clean));
        add("UTF-16 without", QStringEncoder(QStringEncoder::Utf16LE)(clean));
        add("CR, no last break", "t,x\r0,1.5\r0.5,-2.25\r1,1250.5");
        add("titles", "sep=,\nTrial 3\nRate,30\n\nt,x\n\n0,1.5\n0.5,-2.25\n,\n1,1250.5\n\n");
        add("quoted commas", "t,x\n0,\"1,5\"\n\"0,5\",\"-2,25\"\n1,\"1.250,5\"\n");
        add("thousands", "t;x\n0;1,5\n0,5;−2,25\n1;1\u202f250,5\n");
        add("a mark a column", "t;x\n0;1,5\n0.5;-2,25\n1;1250,5\n");
        add("aligned", "#  t    x\n   0    1.5\n 0.5  -2.25\n   1 \t1250.5\n");
        add("padded", "t , x ,\n0 , 1.5 ,\n0.5 , \"-2.25\" ,\n1 ,\u00a0+1250.5,\n");
        add("units below", "t\tx\ns\tm\n0\t1.5\n0.5\t-2.25\n1\t1250.5\n");
        add("Vernier text", "Vernier Format 2\nrun.txt 3/1/2024 10:00:00 .\nLatest\nt\tx\nT\tX\ns\tm\n\n"
                            "0\t1.5\n0.5\t-2.25\n1\t1250.5\n");
        add("accounts", "t,x\n0,1.5\n0.5,(2.25)\n1,1250.5\n");
        add("clock", "t,x\n0:00:00,1.5\n0:00:00.5,-2.25\n00:01,1250.5\n");
        add("remarks", "t,x,note\n0,1.5,\"let\ngo, 2\"\n0.5,-2.25,\"oops\n1,1250.5,done\n");
    }

    void readsLikeTheCleanFile() {
        QFETCH(QByteArray, bytes);
        const MeasuredTable table = tableOf(bytes.toStdString());
        QCOMPARE(table.columns[findColumn(table, "t")].values, (std::vector{0.0, 0.5, 1.0}));
        QCOMPARE(table.columns[findColumn(table, "x")].values, (std::vector{1.5, -2.25, 1250.5}));
        QCOMPARE(notesOf(table), "");
    }

    void countsWhatItSkips() {
        const MeasuredTable table =
            tableOf("t,x\n0,1.5\n# paused\n1,2.5\n2,err\n3,NaN\n4,1,5\n5,3.5\n6,1.5\n7,2.5\nMean,2.3\n");
        QCOMPARE(table.columns[0].values, (std::vector<double>{0, 1, 2, 3, 5, 6, 7}));
        QCOMPARE(table.skippedRows, 3u);
        QCOMPARE(notesOf(table), "3 rows were skipped, first on line 3: '# paused'. "
                                 "1 cell that is no number was skipped, on line 5: 'err'.");
    }

    void aDamagedFirstRowIsNoHeader() {
        const MeasuredTable table = tableOf("t,x,y\n#DIV/0!,1.5,2\n1,2.5,3\n2,3.5,4\n3,4.5,5\n");
        QCOMPARE(joined(namesOf(table.columns)), "t, x, y");
        QCOMPARE(table.skippedRows, 1u);
        QCOMPARE(joined(namesOf(tableOf("t,1,2\n1,2.5,3\n2,3.5,4\n").columns)), "t, 1, 2");
    }

    void asksWhereTwoReadingsAreLikely() {
        const std::string marks = "t;x\n1;1,250\n2;2,500\n";
        VERIFY_CONTAINS(messageOf([&] { tableOf(marks); }), "a.csv:2: the mark in '1,250'");
        QCOMPARE(tableOf(marks, {.decimalMark = ','}).columns[1].values[0], 1.25);
        QCOMPARE(tableOf(marks, {.decimalMark = '.'}).columns[1].values[0], 1250.0);
        const std::string commas = "t,x\n0,0,1,5\n0,5,2,25\n";
        VERIFY_CONTAINS(messageOf([&] { tableOf(commas); }), "commas seem to mark decimals");
        QCOMPARE(tableOf(commas, {.separator = ','}).columns.size(), 4u);
    }

    void findsTheDecimalMarkFarDown() {
        std::string text = "t;x\n";
        for (int row = 0; row < 3000; ++row)
            text += std::to_string(row) + (row < 2000 ? ";0\n" : ";0,25\n");
        QCOMPARE(tableOf(text).columns[1].values.back(), 0.25);
    }

    void takesTheHeaderLineAsGiven() {
        QCOMPARE(joined(namesOf(tableOf("0.5,1\n1,2\n2,3\n").columns)), "Column 1, Column 2");
        const MeasuredTable table = tableOf("0.5,1\n1,2\n2,3\n", {.headerLine = 1});
        QCOMPARE(joined(namesOf(table.columns)), "0.5, 1");
        QCOMPARE(table.rowCount(), 2u);
        VERIFY_CONTAINS(messageOf([] { tableOf("t,x\n1,2\n", {.headerLine = 9}); }), "line 9");
    }

    void refusesWhatIsNoTable() {
        VERIFY_CONTAINS(messageOf([] { tableOf(""); }), "holds no rows");
        VERIFY_CONTAINS(messageOf([] { tableOf("t,x\n0 s,1 m\n1 s,2 m\n"); }), "a.csv:2");
        VERIFY_CONTAINS(messageOf([] { tableOf("\x89PNG\r\n\x1a\n\1\2\3\4"); }), "is not text");
        VERIFY_CONTAINS(messageOf([] { tableOf("PK\3\4 cut short"); }), "damaged");
        std::string wide;
        for (std::size_t column = 0; column <= maxMeasuredColumns; ++column)
            wide += "1.5,";
        VERIFY_CONTAINS(messageOf([&] { tableOf(wide + '\n' + wide); }), "4096 columns");
    }

    void readsNumbersAsWritten() {
        QCOMPARE(cellNumber("12:00:01.5 AM", '.').value(), 1.5);
        QCOMPARE(cellNumber("1:00:02 PM", '.').value(), 13 * 3600 + 2);
        QCOMPARE(cellNumber("1,5E−3", ','), 1.5e-3);
        QCOMPARE(cellNumber("-1'234'567.5", '.'), -1234567.5);
        QCOMPARE(cellNumber("1970-01-02T01:02:03.5Z", '.'), 86400 + 3723.5);
        for (const char* text :
             {"0,123", "1,23", "1,2345", "1e999", "inf", "1.5.2", "--1", "e5", "1:2", "1:75", "."})
            QVERIFY2(!cellNumber(text, '.'), text);
    }

    void readsZipsAndWorkbooks() {
        const QTemporaryDir folder;
        const ProgramResult made =
            runPython({"-c", archiveScript, folder.path(), sourcePath("tests/data/measured/phyphox.csv")});
        QVERIFY2(made.status == 0, qPrintable(made.error));
        const std::string phone = folder.filePath("phone.zip").toStdString();
        const MeasuredTable first = readMeasuredTable(phone);
        QCOMPARE(first.columns[2].values, sampleTable("phyphox.csv").columns[2].values);
        VERIFY_CONTAINS(notesOf(first), "Of 2 tables, 'Raw Data.csv' was read");
        QCOMPARE(readMeasuredTable(phone, {.table = "Gyroscope.csv"}).columns[1].name, "w");
        VERIFY_CONTAINS(messageOf([&] { readMeasuredTable(phone, {.table = "Gyroscope.cs"}); }),
                        "Did you mean");

        const MeasuredTable book = readMeasuredTable(folder.filePath("book.xlsx").toStdString());
        QCOMPARE(book.format.table, "R & D");
        QCOMPARE(book.format.headerLine, 2u);
        QCOMPARE(book.columns[findColumn(book, "θ")].values, (std::vector{1.234, -2.5e-3}));
    }

    void damagedFilesGiveATableOrAMessage() {
        std::mt19937 random(6);
        constexpr std::string_view noise = "\n\r\t ,;.\"'#=()[]-e:0\xff\xe2";
        for (const char* name : {"tracker-two-tracks.txt", "pasco.csv", "vernier.csv"}) {
            const std::string whole = contentsOf(sourcePath("tests/data/measured/") + name).toStdString();
            for (int trial = 0; trial < 1000; ++trial) {
                std::string text = whole.substr(0, 1 + random() % 400);
                for (auto edits = random() % 30; edits > 0; --edits)
                    text[random() % text.size()] = noise[random() % noise.size()];
                MeasuredTable table;
                if (const QString message = messageOf([&] { table = tableOf(text); }); !message.isEmpty())
                    QVERIFY(message.startsWith("a.csv"));
                else
                    QVERIFY(table.rowCount() > 0 && table.columns.back().values.size() == table.rowCount());
            }
        }
    }
};

OSCILLA_SUITE(MeasuredTableTest)
#include "measured_table_test.moc"
