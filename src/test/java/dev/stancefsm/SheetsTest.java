package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.cli.Cli;
import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.document.ParamEdits;
import dev.stancefsm.internal.run.Checksums;
import dev.stancefsm.problem.Problem;
import dev.stancefsm.testing.Expect;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Sheets as people save and type them. In the cases, {@code ¶} ends a line. */
class SheetsTest {
  private static final Path CASES = Path.of("src/test/resources/conformance/tables");
  private static final String MACHINE =
      """
      params: {slow: 2s, gap: 0.5}
      templates:
        attack:
          params: {startup: 4 ticks, rest: slow / 2, pace: 3 / slow, hits: 2, chip: 0, armour: false, sound: whiff}
          conditions: {command: false}
        throw: {params: {reach: 1}}
      states:
        Idle: {transitions: {each: move, to: it, when: it.command}}
        Moves: {table: {file: m.csv, extends: attack%s}}
      """;

  private static Compilation compile(String keys, String sheet) {
    List<Source> files =
        List.of(
            new Source("m.yaml", MACHINE.formatted(keys)),
            new Source("m.csv", sheet.replace("¶", "\n")));
    return Compiler.compile(new Origin(files, Map.of()), null);
  }

  private static String errors(Compilation compiled) {
    return compiled.problems().stream()
        .filter(Problem::isError)
        .map(
            each ->
                each.file()
                    + ":"
                    + each.line()
                    + ":"
                    + each.column()
                    + " "
                    + each.message()
                    + ". "
                    + each.remedy())
        .collect(Collectors.joining("\n"));
  }

  private static Compilation boxerWith(Path sheet, Path folder) throws IOException {
    Files.copy(CASES.resolve("boxer.yaml"), folder.resolve("boxer.yaml"));
    Files.copy(sheet, folder.resolve("moves.csv"));
    return Compiler.compile(folder.resolve("boxer.yaml").toString(), Disk.DEFAULT, Map.of(), null);
  }

  static Stream<Path> sameSheets() throws IOException {
    try (Stream<Path> same = Files.list(CASES.resolve("same"))) {
      return Stream.concat(Stream.of(CASES.resolve("moves.csv")), same).toList().stream();
    }
  }

  @ParameterizedTest
  @MethodSource("sameSheets")
  void aSheetIsTheMachineThatIsWrittenOut(Path sheet, @TempDir Path folder) throws IOException {
    Files.copy(
        CASES.resolve("written-out.yaml"),
        Files.createDirectory(folder.resolve("out")).resolve("boxer.yaml"));
    Model written =
        Compiler.compile(folder.resolve("out/boxer.yaml").toString(), Disk.DEFAULT, Map.of(), null)
            .model();
    assertEquals(
        Checksums.ofDefinition(written, true),
        Checksums.ofDefinition(boxerWith(sheet, folder).model(), true));
    assertEquals(
        "4 passed, 0 failed",
        Cli.run(
                "test",
                Files.copy(CASES.resolve("boxer.test.yaml"), folder.resolve("boxer.test.yaml")))
            .lastLine());
  }

  static Stream<String> refusals() throws IOException {
    return Files.readAllLines(CASES.resolve("refused.tsv")).stream().skip(1);
  }

  @ParameterizedTest
  @MethodSource("refusals")
  void aSheetIsRefusedAsItsCaseSays(String line, @TempDir Path folder) throws IOException {
    String[] row = line.split("\t", -1);
    String errors = errors(boxerWith(CASES.resolve("refused").resolve(row[0]), folder));
    Expect.contains(errors, "moves.csv:" + row[1] + ":", row[2]);
    assertEquals(1, errors.lines().count(), errors);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          move,startup¶A,6                               | A.startup | 0.1
          move,startup (ms)¶A,250                        | A.startup | 0.25
          move,Start_Up [s]¶A,12F                        | A.startup | 0.2
          move,rest¶A,3                                  | A.rest    | 3
          move,pace¶A,30f                                | A.pace    | 0.5
          move,chip (%)¶A,12.5                           | A.chip    | 0.125
          move,chip¶A, −1.2E+03                          | A.chip    | -1200
          move;chip;hits¶A;1,250;2,5                     | A.chip    | 1.25
          move;chip¶A;0,125                              | A.chip    | 0.125
          move\tchip¶A\t25 %                             | A.chip    | 0.25
          sep=;¶move;chip¶A;3                            | A.chip    | 3
          Frame data; v2, draft¶,,hits¶move,chip,hits¶A,3 | A.chip    | 3
          ,,¶,move,chip¶,A,3¶,move,chip¶,B,4             | B.chip    | 4
          ,chip¶A,3                                      | A.chip    | 3
          `#,move,chip¶1,A,3`                            | A.chip    | 3
          `# move,chip¶A,3`                              | A.chip    | 3
          move,notes,chip¶A,"two¶""lines"", too",3¶,x,   | A.chip    | 3
          move, #old, chip¶A, "1,2", 3,,,                | A.chip    | 3
          move,armour¶A,Y                                | A.armour  | true
          move,hits¶A,１２                               | A.hits    | 12
          move,sound¶A,slow                              | A.sound   | 'slow'
          move,sound¶A,1 + 2                             | A.sound   | '1 + 2'
          move,sound¶A,no                                | A.sound   | 'no'
          move,sound¶A,it's                              | A.sound   | "it's"
          move,extends,reach¶A,,¶B,throw,2               | B.reach   | 2
          move,tags,command,hits¶5LP,move,a,3            | 5LP.hits  | 3
          move,tags,command,hits¶약 펀치,move,a,3         | 약 펀치.hits | 3
          """)
  void aCellIsALiteralOfItsParam(String sheet, String param, String value) {
    Compilation compiled = compile("", sheet);
    assertEquals("", errors(compiled));
    assertEquals(value, compiled.model().paramValues().get("Moves." + param).toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          move,startup¶A,6-8                   | 2:3 '6-8' is not a number. A cell holds one
          move,hits¶A,+2c                      | 2:3 '+2c' is not a number
          move,hits¶A,hits * 2                 | 2:3 'hits * 2' is not a number
          move,hits¶A,8-Jun                    | 2:3 '8-Jun' is not a number. A spreadsheet seems to have turned it into a date
          move;hits¶A;01.05.2024               | 2:3 '01.05.2024' is not a number. A spreadsheet
          move,sound¶A,#REF!                   | 2:3 '#REF!' is a spreadsheet's error
          move,hits¶#REF!,3                    | 2:1 '#REF!' is a spreadsheet's error
          move;hits¶A;1,200                    | 2:3 '1,200' could be 1200 or 1.2
          move;hits;chip¶A;1.200;0,5           | 2:3 '1.200' could be 1200 or 1.2
          move,hits¶A,"7,5"                    | 2:4 '7,5' has a comma
          move,hits,chip,notes¶A,1,200,3,      | 2:3 this row has more cells than the header, so '1,200'
          move,hits¶A,3,4                      | 2:5 '4' is in a column that has no header
          move,hits¶A,3¶A,4                    | 3:1 'A' has a row already, on line 2
          move,hits¶,3¶A,1                     | 2:1 the row with '3' has no name
          move,hits,Hits¶A,3,3                 | 1:11 the column 'Hits' gives 'hits' a second time
          move,armour¶A,x                      | 2:3 'x' is neither true nor false
          move,hits (frames)¶A,3               | 2:3 '3' is in frames, but the base gives 'hits' no unit
          move,pace¶A,3                        | 2:3 '3' needs a unit
          move,startup¶A,25%                   | 2:3 '25%' is a percentage
          move,extends,reach¶A,,2¶B,throw,     | 2:4 '2' would do nothing
          move,notes,hits¶A,"open,3¶B,,4       | 2:3 the quote that opens this cell does not close
          move,notes,command¶A,"x¶y",a and     | 3:9
          move,hits¶j.HP,3                     | 2:1 a state cannot be called 'j.HP'
          move,hits¶A,3¶Total,3                | 3:1 the last row, 'Total', seems to add up
          hits,move¶3,A                        | 1:6 the column 'move' matches nothing
          move,hits                            | 1:1 this sheet has headers, but no rows
          ¶,,¶                                 | 1:1 this sheet is empty
          """)
  void whatIsAmbiguousIsAnErrorAtItsCell(String sheet, String error) {
    String errors = errors(compile("", sheet));
    assertTrue(errors.startsWith("m.csv:" + error), errors);
    assertEquals(1, errors.lines().count(), errors);
  }

  @Test
  void onlyListedColumnsAreRead() {
    String keys = ", name: Move, columns: {Start up frame: startup, Input: command}";
    Compilation compiled =
        compile(
            keys, "id,Move,On block,Input,Start up frame (f),,¶1,A,+2c,punch,12,,x¶2,,#REF!,,,,");
    assertEquals("", errors(compiled));
    assertEquals(0.2, compiled.model().paramValues().get("Moves.A.startup").number());
    Expect.contains(
        errors(compile(keys, "Move,Input,Start up frames¶A,a,1")),
        "m.yaml:9:",
        "Did you mean 'Start up frames'?");
  }

  @Test
  void tooManyRowsAreRefused() {
    String rows =
        IntStream.rangeClosed(0, Limits.ROWS)
            .mapToObj(i -> "r" + i + ",1")
            .collect(Collectors.joining("¶"));
    Expect.contains(
        errors(compile("", "move,hits¶" + rows)),
        "m.csv:10002:1 this sheet has more than 10000 rows");
  }

  @Test
  void aWorkbookOrAnotherEncodingIsToldHowToExport(@TempDir Path folder) throws IOException {
    Files.write(folder.resolve("zip.csv"), new byte[] {'P', 'K', 3, 4, 0});
    Files.write(folder.resolve("old.csv"), "a,b\né,1".getBytes(StandardCharsets.ISO_8859_1));
    for (String name : List.of("moves.xlsx", "zip.csv", "old.csv")) {
      Path file = Files.writeString(folder.resolve("m.yaml"), "table: " + name);
      Expect.contains(Cli.run("check", file).out(), "Save As > CSV UTF-8");
    }
  }

  @Test
  void eachNamesTheStateThatLacksAName() {
    String yaml =
        "transitions: {each: t, to: it, when: it.ready}\nstates: {A: {tags: t, conditions: {ready: x}}, B: {tags: t}}";
    Expect.contains(
        errors(Compiler.compile(new Origin(List.of(new Source("m.yaml", yaml)), Map.of()), null)),
        "m.yaml:1:38",
        "Here 'it' is 'B'.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          move,startup,hits¶A, 6 ,1     | startup | 8 ticks | move,startup,hits¶A, 8 ,1
          move,startup¶A,6f             | startup | 8 ticks | move,startup¶A,8f
          move,startup¶A,6              | startup | 0.5     | move,startup¶A,0.5s
          move,hits,startup (ms)¶A¶B    | startup | 90ms    | move,hits,startup (ms)¶A,,90¶B
          move;chip;hits¶A;"10%";0,5    | chip    | 0.125   | move;chip;hits¶A;"12,5%";0,5
          move,armour¶A,TRUE            | armour  | false   | move,armour¶A,FALSE
          move,sound,hits¶A,,1          | sound   | "'a, b'" | move,sound,hits¶A,"a, b",1
          move,sound¶A,x                | sound   | "'=1'"  | move,sound¶A," =1"
          """)
  void writingAParamBackChangesItsOneCell(String before, String param, String value, String after) {
    Origin origin = compile("", before).model().origin();
    List<Source> edited =
        ParamEdits.apply(
            origin, Map.of("Moves.A." + param, value.replace("\"", "")), Catalog.of(List.of()));
    assertEquals(
        List.of(MACHINE.formatted(""), after.replace("¶", "\n")),
        edited.stream().map(Source::text).toList());
  }
}
