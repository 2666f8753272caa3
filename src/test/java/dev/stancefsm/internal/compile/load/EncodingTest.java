package dev.stancefsm.internal.compile.load;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stancefsm.problem.Code;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EncodingTest {
  private static final String TEXT = "# ch\u00e2teau\r\nname: \u2018caf\u00e9\u2019 \u20ac\r\n";

  @ParameterizedTest
  @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true"})
  void readsUtf8AndMarkedUtf16(String name, boolean marked) {
    Charset charset = Charset.forName(name);
    byte[] bytes = ((marked ? "\uFEFF" : "") + TEXT).getBytes(charset);

    Loaded loaded = Loaded.of("m.yaml", bytes);
    assertEquals("{name: \u2018caf\u00e9\u2019 \u20ac}", loaded.clean());
    assertEquals(TEXT, loaded.document().sources().get(0).text());
  }

  @ParameterizedTest
  @CsvSource({
    "windows-1250,false,:2:9", "windows-1252,false,:2:12", "UTF-16LE,false,:1:2",
    "UTF-16BE,false,:1:1", "UTF-32LE,true,:1:1", "UTF-32BE,true,:1:1"
  })
  void anyOtherEncodingIsRefusedAtItsPlace(String name, boolean marked, String place) {
    String text = (marked ? "\uFEFF" : "") + "a: 1\nb: say('\u0141za\u00e9')";
    Loaded.of("m.yaml", text.getBytes(Charset.forName(name)))
        .refused(Code.BAD_CHARACTER, place, "Save the file as UTF-8");
  }

  @Test
  void aReplacementCharacterThatWasSavedWellIsText() {
    assertEquals("{a: 1}", Loaded.yaml("a: 1 # \uFFFD").clean());
  }

  @Test
  void aStrayByteAmongUtf8IsReportedAtItsOwnLine() {
    byte[] bytes = "a: \u00e9\nb: 1\nc: x?y\n".getBytes(StandardCharsets.UTF_8);
    bytes[bytes.length - 3] = (byte) 0xE9;
    Loaded.of("m.yaml", bytes).refused(Code.BAD_CHARACTER, ":3:5", "UTF-8");
  }

  @Test
  void aFileCutInsideACharacterIsRefused() {
    byte[] whole = "\uFEFFa: 1\nb: 22".getBytes(StandardCharsets.UTF_16LE);
    Loaded.of("m.yaml", Arrays.copyOf(whole, whole.length - 1))
        .refused(Code.BAD_CHARACTER, ":2:5", "UTF-8");
  }

  @ParameterizedTest
  @ValueSource(chars = {7, 0x1B, 0x85, 0x2028})
  void aControlCharacterIsReportedWhereItStands(char c) {
    Loaded.yaml("a: 1\nb: x" + c + "y\nc: 2\n").refused(Code.BAD_CHARACTER, ":2:5", "U+");
  }

  @Test
  void theEndOfFileMarkOfWindowsToolsIsForgiven() {
    assertEquals("{a: 1}", Loaded.yaml("a: 1\r\n\u001A").clean());
    assertEquals("{a: 1}", Loaded.json("{\"a\": 1}\r\n\u001A").clean());
  }
}
