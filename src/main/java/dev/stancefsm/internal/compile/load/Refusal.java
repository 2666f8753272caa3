package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.problem.Code;

/** A problem after which nothing more can be made of a file. It never leaves this package. */
final class Refusal extends Exception {
  final Finding finding;

  Refusal(Code code, Position at, String message, String remedy) {
    this(code, at.word(), message, remedy);
  }

  Refusal(Code code, Span span, String message, String remedy) {
    super(message, null, false, false);
    finding = new Finding(code, span, message, remedy);
  }

  Position at() {
    return finding.span().start();
  }
}
