package dev.stancefsm.cli.lsp;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an editor on an empty workspace. */
abstract class WithEditor {
  static final String MANIFEST =
      """
      {"stance_manifest": 1,
       "predicates": {"grounded": {"description": "Feet on the floor."}},
       "numbers": {"speed": {}},
       "switchers": {"choose": {}},
       "actions": {"impulse": {"parameters": ["number"], "description": "Pushes up."}}}
      """;

  @TempDir Path folder;
  FakeEditor editor;

  @BeforeEach
  void start() throws IOException {
    editor = new FakeEditor(folder);
  }

  @AfterEach
  void stop() throws IOException {
    editor.close();
  }
}
