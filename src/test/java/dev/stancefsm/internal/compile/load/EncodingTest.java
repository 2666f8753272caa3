package dev.stancefsm.internal.compile.load;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stancefsm.problem.Code;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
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
  @CsvSource({
    "UTF-8,false", "UTF-8,true", "UTF-16LE,false", "UTF-16LE,true", "UTF-16BE,false",
    "UTF-16BE,true", "UTF-32LE,false", "UTF-32LE,true", "UTF-32BE,false", "UTF-32BE,true",
    "windows-1252,false"
  })
  void readsEachEncodingAndWritesItBack(String name, boolean marked) throws IOException {
    Charset charset = Charset.forName(name);
    byte[] bytes = ((marked ? "\uFEFF" : "") + TEXT).getBytes(charset);

    Loaded loaded = Loaded.of("m.yaml", bytes);
    assertEquals("{name: \u2018caf\u00e9\u2019 \u20ac}", loaded.clean());
    assertEquals(TEXT, loaded.document().sources().get(0).text());

    Encoding encoding = Encoding.of(bytes);
    assertEquals(new Encoding(charset, marked), encoding);
    assertArrayEquals(bytes, encoding.encode(encoding.decode(bytes)));
  }

  @Test
  void refusesToWriteACharacterThatTheEncodingLacks() {
    Encoding western = new Encoding(Charset.forName("windows-1252"), false);
    assertThrows(CharacterCodingException.class, () -> western.encode("\u6249"));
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
        .refused(Code.BAD_CHARACTER, ":2:5", "UTF-16LE");
  }

  @Test
  void anotherAlphabetIsNotMistakenForWindows1252() {
    Charset cyrillic = Charset.forName("windows-1251");
    String door = "\u0434\u0432\u0435\u0440\u044c";
    assertEquals("{a: 1}", Loaded.of("m.yaml", ("a: 1 # " + door).getBytes(cyrillic)).clean());
    Loaded.of("m.yaml", ("a: 1\nb: " + door).getBytes(cyrillic))
        .refused(Code.BAD_CHARACTER, ":2:4", "UTF-8");
  }

  @ParameterizedTest
  @ValueSource(chars = {0, 7, 0x1B, 0x85, 0x2028})
  void aControlCharacterIsReportedWhereItStands(char c) {
    Loaded.yaml("a: 1\nb: x" + c + "y\nc: 2\n").refused(Code.BAD_CHARACTER, ":2:5", "U+");
  }

  @Test
  void theEndOfFileMarkOfWindowsToolsIsForgiven() {
    assertEquals("{a: 1}", Loaded.yaml("a: 1\r\n\u001A").clean());
    assertEquals("{a: 1}", Loaded.json("{\"a\": 1}\r\n\u001A").clean());
  }
}
