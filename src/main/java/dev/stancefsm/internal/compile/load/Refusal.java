package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Remedy;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.problem.Code;

/** A problem after which nothing more can be made of a file. It ends loading or expanding. */
public final class Refusal extends Exception {
  private final Finding finding;

  public Refusal(Code code, Position at, String message, String remedy) {
    this(code, at.wordSpan(), message, remedy);
  }

  public Refusal(Code code, Span span, String message, String remedy) {
    this(code, span, message, Remedy.of(remedy));
  }

  public Refusal(Finding error) {
    this(error.code(), error.span(), error.message(), new Remedy(error.remedy(), error.fixes()));
  }

  public Refusal(Code code, Span span, String message, Remedy remedy) {
    super(message, null, false, false);
    finding = new Finding(code, span.written(), message, remedy.text(), remedy.fixes());
  }

  public Finding finding() {
    return finding;
  }

  Position at() {
    return finding.span().start();
  }
}
