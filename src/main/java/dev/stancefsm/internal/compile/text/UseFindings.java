package dev.stancefsm.internal.compile.text;

import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The problems of one kind at one place in a template, gathered from its uses and said once each.
 */
final class UseFindings {
  /** These say that something is needless, which it is not while any use needs it. */
  private static final Set<Code> ONLY_IF_SHARED =
      Set.of(
          Code.UNUSED,
          Code.UNREACHABLE_STATE,
          Code.NEVER_HOLDS,
          Code.SHADOWED_TRANSITION,
          Code.DEAD_END,
          Code.EQUIVALENT_STATES);

  /** One message, as its first use had it, and all the uses that have it. */
  private record Group(Finding first, Set<Use> uses) {}

  private final Code code;
  private final int usesOfPlace;

  /** Those that a comment silences are here too. */
  private final Set<Use> affected = new HashSet<>();

  private final Map<String, Group> byMessage = new LinkedHashMap<>();

  UseFindings(Code code, int usesOfPlace) {
    this.code = code;
    this.usesOfPlace = usesOfPlace;
  }

  void addSilenced(Use use) {
    affected.add(use);
  }

  /** Returns whether no other use has had this message. */
  boolean isNew(Finding finding, Use use) {
    return !byMessage.containsKey(general(finding.message(), use));
  }

  /** Returns false if the use has had this message already. */
  boolean add(Finding finding, Use use) {
    affected.add(use);
    return byMessage
        .computeIfAbsent(
            general(finding.message(), use), key -> new Group(finding, new LinkedHashSet<>()))
        .uses()
        .add(use);
  }

  /** Returns what to report. The spans carry no use, so these are not gathered a second time. */
  List<Finding> findings() {
    List<Finding> findings = new ArrayList<>();
    if (affected.size() < usesOfPlace && ONLY_IF_SHARED.contains(code)) {
      return findings;
    }
    for (Group group : byMessage.values()) {
      Finding first = group.first();
      Use use = group.uses().iterator().next();
      int uses = group.uses().size();
      String message = uses == 1 ? first.message() : general(first.message(), use);
      String remedy = uses == 1 ? first.remedy() : general(first.remedy(), use);
      if (uses == 1 || uses < usesOfPlace) {
        Iterable<String> states =
            () -> group.uses().stream().map(each -> each.state().toString()).iterator();
        message +=
            " (where "
                + Words.list(states)
                + (uses == 1 ? " extends " : " extend ")
                + Words.quote(use.base())
                + ")";
      }
      findings.add(new Finding(code, first.span().written(), message, remedy, first.fixes()));
    }
    return findings;
  }

  /** Puts the template's name for the state's, so that the messages of different uses are equal. */
  private static String general(String text, Use use) {
    String general = text;
    for (String state : List.of(use.state().toString(), use.state().name())) {
      general =
          general
              .replace("'" + state + ".", "'")
              .replace("'" + state + "'", Words.quote(use.base()));
    }
    return general;
  }
}
