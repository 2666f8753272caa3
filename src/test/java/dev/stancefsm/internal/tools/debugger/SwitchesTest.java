package dev.stancefsm.internal.tools.debugger;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.tools.check.Checked;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SwitchesTest {
  private static Switches of(String condition) {
    Switches switches = new Switches();
    switches.fit(Checked.machine("transitions: {when: " + condition + ", do: act}"), null);
    return switches;
  }

  private static List<String> shown(Set<String> switchedOn, String condition) {
    Switches switches = of(condition);
    switches.set(switchedOn, Value.of(true));
    return switches.list().stream().map(each -> each.name() + " " + each.value()).toList();
  }

  @Test
  void anAnswerOutlivesAnEditThatAsksInMoreOrFewerWays() throws Declined {
    Set<String> one = of("near(5) and not near(1)").spellingsOf("near(5)");
    assertEquals(List.of("near true"), shown(one, "near(5)"));
    assertEquals(List.of("near false"), shown(one, "near(1)"));

    Set<String> all = of("near(5)").spellingsOf("near");
    assertEquals(List.of("near(5) true", "near(9) true"), shown(all, "near(5) or near(9)"));
  }
}
