#include "core/base/text.h"
#include "core/measured/measured_table.h"
#include "tests/support/core/check.h"

using namespace oscilla;
using namespace oscilla::test;

namespace {

/// A workbook in the strict form, with a prefix on every name and its parts in unusual places.
constexpr const char* workbookScript = R"py(
import sys, zipfile
kinds = 'http://purl.oclc.org/ooxml/officeDocument/relationships'
space = f"xmlns:s='http://purl.oclc.org/ooxml/spreadsheetml/main' xmlns:link='{kinds}'"
def links(*targets):
    return '<Relationships>' + ''.join(f"<Relationship Id='{i}' Type='{kinds}/{kind}' Target='{target}'/>"
                                       for i, (kind, target) in enumerate(targets)) + '</Relationships>'
with zipfile.ZipFile(sys.argv[1], 'w') as z:
    z.writestr('_rels/.rels', links(('officeDocument', '/book/main.xml')))
    z.writestr('book/_rels/main.xml.rels', links(('worksheet', '../cells/A.xml'), ('sharedStrings', 'words.xml'),
                                                 ('styles', 'look.xml')))
    z.writestr('book/main.xml', f"""<s:workbook {space}><s:workbookPr date1904='true'/><s:sheets>
        <s:sheet name='a>b' link:id='0'/><s:sheet name='Old' state='veryHidden' link:id='0'/></s:sheets></s:workbook>""")
    z.writestr('book/words.xml', f'<s:sst {space}><s:si/><s:si><s:t><![CDATA[x<y]]>_x000D_(cm)</s:t></s:si></s:sst>'.encode('utf-16'))
    z.writestr('book/look.xml', f"""<s:styleSheet {space}><s:numFmts><s:numFmt numFmtId='164' formatCode='[Red]0.0" s"\\m'/>
        <s:numFmt numFmtId='165' formatCode='[ss].00'/></s:numFmts><s:cellStyleXfs><s:xf numFmtId='14'/></s:cellStyleXfs>
        <s:cellXfs><s:xf/><s:xf numFmtId='164'/><s:xf numFmtId='165'/><s:xf numFmtId='22'/></s:cellXfs></s:styleSheet>""")
    z.writestr('cells/a.xml', f'<s:worksheet {space}><s:sheetData>{sys.argv[2]}</s:sheetData></s:worksheet>')
)py";

/// Rows in which the tags have no prefix yet.
MeasuredTable workbookOf(const std::string& rows) {
    const TemporaryFolder folder;
    const std::string prefixed = replaced(replaced(replaced(rows, "<", "<s:"), "<s:/", "</s:"), "<s:!", "<!");
    const ProgramResult made = runPython({"-c", workbookScript, folder.filePath("a.xlsx"), prefixed});
    REQUIRE_MESSAGE(made.status == 0, made.error);
    return readMeasuredTable(folder.filePath("a.xlsx"));
}

} // namespace

TEST_CASE("reads the workbook that a spreadsheet program wrote") {
    const MeasuredTable table = readMeasuredTable(sourcePath("tests/data/measured/gnumeric.xlsx"));
    CHECK_EQ(joined(table.notes), "Of 'Cover' and 'Data', 'Data' was read (‹table› chooses another).");
    REQUIRE_EQ(table.rowCount(), 200u);
    for (std::size_t row = 0; row < 200; ++row) {
        COMPARE_NEAR(table.columns[0].values[row], 1741953658 + 0.02 * static_cast<double>(row), 3e-7);
        COMPARE_NEAR(table.columns[2].values[row], 1000 * table.columns[1].values[row], 1e-13);
    }
    CHECK_EQ(table.columns[2].values[0], 50);
    CHECK_EQ(table.columns[3].numberCount, 0u);
    CHECK_EQ(table.columns[3].textExample, "let go <early> & \"held\"");
}

TEST_CASE("follows the standard in parts, prefixes and types") {
    const std::string row = "<row><c s='1'><v>1.234</v></c><c s='2'><v>0.5</v></c><c s='3'><v>24108</v></c>"
                            "<c t='d'><v>1970-01-01T00:01:00Z</v></c><c t='b'><v>1</v></c>"
                            "<c t='str'><f>A1</f><v>0,5</v></c><c><f>A1</f></c></row>";
    const MeasuredTable table =
        workbookOf("<row><c t='s'><v>1</v></c><c t='inlineStr'><is><t>t</t></is></c></row>"
                   "<!-- <row><c><v>9</v></c></row> -->" +
                   row + row);
    REQUIRE_EQ(table.columns.size(), 7u);
    CHECK_EQ(table.format.table, "a>b");
    CHECK_EQ(table.columns[0].name, "x<y (cm)");
    const double expected[]{1.234, 43200, 86400, 60};
    for (std::size_t i = 0; i < std::size(expected); ++i)
        CHECK_EQ(table.columns[i].values, std::vector(2, expected[i]));
    CHECK_EQ(table.columns[4].textExample, "TRUE");
    CHECK_EQ(table.columns[5].values.at(0), 0.5);
    VERIFY_CONTAINS(table.columns[6].textExample, "no saved result");
}

TEST_CASE("a workbook that can't be read says why, and lists its sheets") {
    const std::string doubtful = "<row><c><v>0.5</v></c><c t='inlineStr'><is><t>1,250</t></is></c></row>";
    const std::string message = messageOf([&] { workbookOf(doubtful + doubtful); });
    VERIFY_CONTAINS(message, "decimals or thousands");
    VERIFY_CONTAINS(message, "'a>b' and 'Old'");
    VERIFY_CONTAINS(messageOf([] { workbookOf("<row><c></row>"); }), "damaged workbook");
    VERIFY_CONTAINS(messageOf([] { workbookOf("<row><c r='XFD1'><v>1</v></c></row>"); }), "4096 columns");
    const std::string hidden = sourcePath("tests/data/cases/hidden-sheet.xlsx");
    VERIFY_CONTAINS(messageOf([&] { findColumn(readMeasuredTable(hidden), "y"); }), "'Old' and 'Data'");
    CHECK_EQ(readMeasuredTable(hidden, {.table = "Old"}).columns[1].values[0], 0.05);
}
