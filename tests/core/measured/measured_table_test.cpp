#include "core/measured/measured_table.h"

#include "core/base/text.h"
#include "core/measured/cell_number.h"
#include "core/measured/clock_text.h"
#include "core/model/model.h"
#include "tests/support/core/check.h"

#include <bit>
#include <random>

using namespace oscilla;
using namespace oscilla::test;

namespace {

MeasuredTable sampleTable(const std::string& name) {
    return readMeasuredTable(sourcePath("tests/data/measured/" + name));
}

MeasuredTable tableOf(std::string text, const TableFormat& format = {}) {
    return parseMeasuredTable(std::move(text), "a.csv", format);
}

std::string notesOf(const MeasuredTable& table) {
    return joined(table.notes, " ");
}

std::string asUtf16(std::string_view ascii, std::endian order) {
    std::string bytes;
    for (const char c : ascii)
        bytes += order == std::endian::big ? std::string{'\0', c} : std::string{c, '\0'};
    return bytes;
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

TEST_CASE("reads what lab programs save") {
    const MeasuredTable tabs = sampleTable("tracker-tabs.txt");
    REQUIRE_EQ(joined(namesOf(tabs.columns)), "t, x, y");
    REQUIRE_EQ(tabs.rowCount(), 181u);
    REQUIRE(tabs.notes.empty());

    const MeasuredTable tracks = sampleTable("tracker-two-tracks.txt");
    REQUIRE_EQ(joined(namesOf(tracks.columns)), "t, mass A: x, mass A: y, mass B: x, mass B: y");
    REQUIRE_EQ(tracks.columns[1].values.back(), -1.484857e-2);
    REQUIRE_EQ(findColumn(tracks, "x"), 1u);
    REQUIRE_EQ(findColumn(tracks, "mass b x"), 3u);

    const MeasuredTable vernier = sampleTable("vernier.csv");
    REQUIRE(vernier.format.encoding == "windows-1252");
    REQUIRE_EQ(vernier.columns[2].unit, "m/s²");
    REQUIRE_EQ(findColumn(vernier, "position"), 1u);

    const MeasuredTable pasco = sampleTable("pasco.csv");
    REQUIRE_EQ(pasco.columns[0].name, "Time (s) Run #1");
    REQUIRE_EQ(pasco.columns[3].values.front(), 0.02957);
    REQUIRE(std::isnan(pasco.columns[3].values.back()));
    VERIFY_CONTAINS(messageOf([&] { findColumn(pasco, "Position"); }), "2 or 4");
    VERIFY_CONTAINS(messageOf([&] { findColumn(pasco, "5"); }), "from 1 to 4");

    REQUIRE_EQ(sampleTable("phyphox.csv").columns[2].values.front(), -2.404772160);
}

TEST_CASE("reads like the clean file") {
    const auto readsAlike = [](const char* name, const std::string& bytes) {
        CAPTURE(name);
        const MeasuredTable table = tableOf(bytes);
        REQUIRE_EQ(table.columns[findColumn(table, "t")].values, (std::vector{0.0, 0.5, 1.0}));
        REQUIRE_EQ(table.columns[findColumn(table, "x")].values, (std::vector{1.5, -2.25, 1250.5}));
        REQUIRE_EQ(notesOf(table), "");
    };
    const std::string clean = "t,x\n0,1.5\n0.5,-2.25\n1,1250.5\n";
    readsAlike("clean", clean);
    readsAlike("UTF-16 with a mark", "\xfe\xff" + asUtf16(clean, std::endian::big));
    readsAlike("UTF-16 without", asUtf16(clean, std::endian::little));
    readsAlike("CR, no last break", "t,x\r0,1.5\r0.5,-2.25\r1,1250.5");
    readsAlike("titles", "sep=,\nTrial 3\nRate,30\n\nt,x\n\n0,1.5\n0.5,-2.25\n,\n1,1250.5\n\n");
    readsAlike("quoted commas", "t,x\n0,\"1,5\"\n\"0,5\",\"-2,25\"\n1,\"1.250,5\"\n");
    readsAlike("thousands", "t;x\n0;1,5\n0,5;−2,25\n1;1\u202f250,5\n");
    readsAlike("a mark a column", "t;x\n0;1,5\n0.5;-2,25\n1;1250,5\n");
    readsAlike("aligned", "#  t    x\n   0    1.5\n 0.5  -2.25\n   1 \t1250.5\n");
    readsAlike("padded", "t , x ,\n0 , 1.5 ,\n0.5 , \"-2.25\" ,\n1 ,\u00a0+1250.5,\n");
    readsAlike("units below", "t\tx\ns\tm\n0\t1.5\n0.5\t-2.25\n1\t1250.5\n");
    readsAlike("Vernier text", "Vernier Format 2\nrun.txt 3/1/2024 10:00:00 .\nLatest\nt\tx\nT\tX\ns\tm\n\n"
                               "0\t1.5\n0.5\t-2.25\n1\t1250.5\n");
    readsAlike("accounts", "t,x\n0,1.5\n0.5,(2.25)\n1,1250.5\n");
    readsAlike("clock", "t,x\n0:00:00,1.5\n0:00:00.5,-2.25\n00:01,1250.5\n");
    readsAlike("remarks", "t,x,note\n0,1.5,\"let\ngo, 2\"\n0.5,-2.25,\"oops\n1,1250.5,done\n");
}

TEST_CASE("counts what it skips") {
    const MeasuredTable table =
        tableOf("t,x\n0,1.5\n# paused\n1,2.5\n2,err\n3,NaN\n4,1,5\n5,3.5\n6,1.5\n7,2.5\nMean,2.3\n");
    REQUIRE_EQ(table.columns[0].values, (std::vector<double>{0, 1, 2, 3, 5, 6, 7}));
    REQUIRE_EQ(table.skippedRows, 3u);
    REQUIRE_EQ(notesOf(table), "3 rows were skipped, first on line 3: '# paused'. "
                               "1 cell that is no number was skipped, on line 5: 'err'.");
}

TEST_CASE("a damaged first row is no header") {
    const MeasuredTable table = tableOf("t,x,y\n#DIV/0!,1.5,2\n1,2.5,3\n2,3.5,4\n3,4.5,5\n");
    REQUIRE_EQ(joined(namesOf(table.columns)), "t, x, y");
    REQUIRE_EQ(table.skippedRows, 1u);
    REQUIRE_EQ(joined(namesOf(tableOf("t,1,2\n1,2.5,3\n2,3.5,4\n").columns)), "t, 1, 2");
}

TEST_CASE("asks where two readings are likely") {
    const std::string marks = "t;x\n1;1,250\n2;2,500\n";
    VERIFY_CONTAINS(messageOf([&] { tableOf(marks); }), "a.csv:2: the mark in '1,250'");
    REQUIRE_EQ(tableOf(marks, {.decimalMark = ','}).columns[1].values[0], 1.25);
    REQUIRE_EQ(tableOf(marks, {.decimalMark = '.'}).columns[1].values[0], 1250.0);
    const std::string commas = "t,x\n0,0,1,5\n0,5,2,25\n";
    VERIFY_CONTAINS(messageOf([&] { tableOf(commas); }), "commas seem to mark decimals");
    REQUIRE_EQ(tableOf(commas, {.separator = ','}).columns.size(), 4u);
}

TEST_CASE("finds the decimal mark far down") {
    std::string text = "t;x\n";
    for (int row = 0; row < 3000; ++row)
        text += std::to_string(row) + (row < 2000 ? ";0\n" : ";0,25\n");
    REQUIRE_EQ(tableOf(text).columns[1].values.back(), 0.25);
}

TEST_CASE("takes the header line as given") {
    REQUIRE_EQ(joined(namesOf(tableOf("0.5,1\n1,2\n2,3\n").columns)), "Column 1, Column 2");
    const MeasuredTable table = tableOf("0.5,1\n1,2\n2,3\n", {.headerLine = 1});
    REQUIRE_EQ(joined(namesOf(table.columns)), "0.5, 1");
    REQUIRE_EQ(table.rowCount(), 2u);
    VERIFY_CONTAINS(messageOf([] { tableOf("t,x\n1,2\n", {.headerLine = 9}); }), "line 9");
}

TEST_CASE("refuses what is no table") {
    VERIFY_CONTAINS(messageOf([] { tableOf(""); }), "holds no rows");
    VERIFY_CONTAINS(messageOf([] { tableOf("t,x\n0 s,1 m\n1 s,2 m\n"); }), "a.csv:2");
    VERIFY_CONTAINS(messageOf([] { tableOf("\x89PNG\r\n\x1a\n\1\2\3\4"); }), "is not text");
    VERIFY_CONTAINS(messageOf([] { tableOf("PK\3\4 cut short"); }), "damaged");
    std::string wide;
    for (std::size_t column = 0; column <= maxMeasuredColumns; ++column)
        wide += "1.5,";
    VERIFY_CONTAINS(messageOf([&] { tableOf(wide + '\n' + wide); }), "4096 columns");
}

TEST_CASE("reads numbers as written") {
    REQUIRE_EQ(cellNumber("－１．５", '.'), -1.5);
    REQUIRE_EQ(cellNumber("1,5E−3", ','), 1.5e-3);
    REQUIRE_EQ(cellNumber("-1'234'567.5", '.'), -1234567.5);
    for (const char* text : {"0,123", "1,23", "1,2345", "1e999", "inf", "1.5.2", "--1", "e5", "."})
        REQUIRE_MESSAGE(!cellNumber(text, '.'), text);
}

TEST_CASE("reads dates and clock times") {
    constexpr double noon = 1741953600; // date -ud '2025-03-14 12:00' +%s
    const std::pair<const char*, double> known[]{{"12:00:01.5 AM", 1.5},
                                                 {"1:00:02 PM", 13 * 3600 + 2},
                                                 {"1:02,5", 62.5},
                                                 {"0:00:01:250", 1.25},
                                                 {"1:30 pm", 13.5 * 3600},
                                                 {"2025-03-14T12:00:58.5Z", noon + 58.5},
                                                 {"2025-03-14 12:01", noon + 60},
                                                 {"2025-03-14T13:00:00+01:00", noon},
                                                 {"2025/3/14 06:30:00 -0530", noon},
                                                 {"3/14/2025  12:00:58.25", noon + 58.25},
                                                 {"14/03/2025 12:00:00", noon},
                                                 {"14.03.25 12:00:00,5", noon + 0.5},
                                                 {"14-Mar-2025 12:00:00", noon},
                                                 {"March 14, 2025, 12:00:00 PM", noon},
                                                 {"04.03.2025 12:00:00 UTC", noon - 10 * 86400}};
    for (const auto& pair : known)
        CHECK_MESSAGE(clockReading(pair.first).value_or(ClockReading()).monthFirst == pair.second,
                      pair.first);
    for (const char* text :
         {"1:2", "1:75", "2025-02-30 12:00:00", "14/14/2025 1:00:00", "0:00:01:25", "at 1:30", ":30"})
        CHECK_MESSAGE(!clockReading(text), text);
}

TEST_CASE("the order of day and month is the one that keeps a night short") {
    for (const char* nextDay : {"3/5/2025", "4/4/2025"}) {
        const MeasuredTable table =
            tableOf("t,x\n3/4/2025 23:59:59,1\n" + std::string(nextDay) + " 00:00:01,2\n");
        CHECK_EQ(table.columns[0].values.at(1) - table.columns[0].values.at(0), 2);
        VERIFY_CONTAINS(notesOf(table), nextDay[0] == '3' ? "month first" : "day first");
    }
}

TEST_CASE("quotes hold any number of lines, and ditto marks none") {
    const std::string note = "\"trials" + repeated("\n1, 0.31", 2000) + '"';
    const MeasuredTable noted = tableOf("t,x,note\n0,1.5," + note + "\n1,2.5,\nerr\n2,3.5,\n");
    CHECK_EQ(noted.columns[1].values, (std::vector{1.5, 2.5, 3.5}));
    CHECK_EQ(notesOf(noted), "1 row was skipped, on line 2004: 'err'.");
    CHECK_EQ(tableOf("t,x,note\n0,1.5,a\n1,2.5,\"\n2,3.5,\"\n3,4.5,\"\n").rowCount(), 4u);
    CHECK_EQ(tableOf("t;note;x\n0;a;1.5\n1; \" ;2.5\n2; \" ;3.5\n").rowCount(), 3u);
    VERIFY_CONTAINS(notesOf(tableOf("t,x,note\n0,1.5,\"oops\n1,2.5,\n2,3.5,6\"\n3,4.5,\n4,5.5,\n")),
                    "2 lines inside quotes are text and no samples, first on line 2");
}

TEST_CASE("a single column is read with either decimal mark") {
    for (const char* text :
         {"0.05\n-1.25\n2\n1.5\n", "x\n0,05\n-1,25\n2\n1,5\n", "0,05\r\n-1,25\r\n2\r\n1,5\r\n",
          "Logging 4 samples at 50 Hz\nx\n0.05\n-1.25\n2\n1.5\n"}) {
        const MeasuredTable table = tableOf(text);
        REQUIRE_MESSAGE(table.columns.size() == 1, text);
        CHECK_EQ(table.columns[0].values, (std::vector{0.05, -1.25, 2.0, 1.5}));
    }
    VERIFY_CONTAINS(messageOf([] { tableOf("12,5\n11,25\n13,75\n"); }), "one number or two");
    CHECK_EQ(tableOf("12,5\n11,25\n13,75\n", {.decimalMark = ','}).columns[0].values.at(1), 11.25);
    CHECK_EQ(tableOf("0,512\n20,498\n40,470\n").columns.size(), 2u);
}

TEST_CASE("a dash in the row of units leaves the name's unit") {
    CHECK_EQ(tableOf("t,x (cm)\ns,-\n0,1\n1,2\n").columns.at(1).unit, "cm");
    CHECK_EQ(tableOf("t (ms),x (cm)\n-,-\n0,1\n1,2\n").columns.at(0).unit, "ms");
}

TEST_CASE("any encoding can be named") {
    CHECK_EQ(tableOf("t (\xb5s),x\n0,1\n1,2\n").columns[0].unit, "µs");
    CHECK_EQ(tableOf("t (µs),x\n0,1\n1,2\n").columns[0].unit, "µs");
    CHECK_EQ(tableOf("\x8e\x9e\x8a\xd4,x\n0,1\n1,2\n", {.encoding = "shift_jis"}).columns[0].name, "時間");
    CHECK_EQ(tableOf("t\xff,x\n0,1\n1,2\n", {.encoding = "utf-8"}).columns[0].name, "t\ufffd");
    VERIFY_CONTAINS(messageOf([] { tableOf("0,1\n", {.encoding = "runes"}); }),
                    "'runes' is no known encoding");
}

TEST_CASE("a no-break space parts columns as a space does") {
    CHECK_EQ(tableOf("t\u00a0x\n0\u00a0\u00a01.5\n0.5\u00a02.5\n").columns.at(1).values,
             (std::vector{1.5, 2.5}));
}

TEST_CASE("reads ZIPs and workbooks") {
    const TemporaryFolder folder;
    const ProgramResult made =
        runPython({"-c", archiveScript, folder.path(), sourcePath("tests/data/measured/phyphox.csv")});
    REQUIRE_MESSAGE(made.status == 0, made.error);
    const std::string phone = folder.filePath("phone.zip");
    const MeasuredTable first = readMeasuredTable(phone);
    REQUIRE_EQ(first.columns[2].values, sampleTable("phyphox.csv").columns[2].values);
    VERIFY_CONTAINS(notesOf(first), "Of 'Raw Data.csv' and 'Gyroscope.csv', 'Raw Data.csv' was read");
    REQUIRE_EQ(readMeasuredTable(phone, {.table = "Gyroscope.csv"}).columns[1].name, "w");
    VERIFY_CONTAINS(messageOf([&] { readMeasuredTable(phone, {.table = "Gyroscope.cs"}); }),
                    "'Gyroscope.csv'");

    const MeasuredTable book = readMeasuredTable(folder.filePath("book.xlsx"));
    REQUIRE_EQ(book.format.table, "R & D");
    REQUIRE_EQ(book.format.headerLine, 2u);
    REQUIRE_EQ(book.columns[findColumn(book, "θ")].values, (std::vector{1.234, -2.5e-3}));
}

TEST_CASE("damaged files give a table or a message") {
    std::mt19937 random(6);
    constexpr std::string_view noise = "\n\r\t ,;.\"'#=()[]-e:0\xff\xe2";
    for (const char* name : {"tracker-two-tracks.txt", "pasco.csv", "vernier.csv"}) {
        const std::string whole = contentsOf(sourcePath("tests/data/measured/") + name);
        for (int trial = 0; trial < 1000; ++trial) {
            std::string text = whole.substr(0, 1 + random() % 400);
            for (auto edits = random() % 30; edits > 0; --edits)
                text[random() % text.size()] = noise[random() % noise.size()];
            MeasuredTable table;
            if (const std::string message = messageOf([&] { table = tableOf(text); }); !message.empty())
                REQUIRE(message.starts_with("a.csv"));
            else
                REQUIRE((table.rowCount() > 0 && table.columns.back().values.size() == table.rowCount()));
        }
    }
}
