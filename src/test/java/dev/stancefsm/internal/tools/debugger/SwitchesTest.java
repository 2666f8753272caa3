package dev.stancefsm.internal.tools.debugger;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.tools.check.Checked;
import java.util.List;
import org.junit.jupiter.api.Test;

class SwitchesTest {
  private final Switches switches = new Switches();

  private List<String> shownFor(String condition) {
    switches.fit(Checked.machine("transitions: {when: " + condition + ", do: act}"), null);
    return switches.list().stream().map(each -> each.name() + " " + each.value()).toList();
  }

  @Test
  void anAnswerOutlivesAnEditThatAsksInMoreOrFewerWays() {
    shownFor("near(5) and not near(1)");
    switches.set("near(5)", Value.of(true));
    assertEquals(List.of("near true"), shownFor("near(5)"));
    switches.set("near", Value.of(false));
    assertEquals(List.of("near false"), shownFor("near(5)"));
    switches.set("near", Value.of(true));
    assertEquals(List.of("near(5) true", "near(9) true"), shownFor("near(5) or near(9)"));
  }
}
