package dev.stancefsm.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.tools.check.MachineFacts;
import dev.stancefsm.internal.tools.check.Overlaps;
import dev.stancefsm.internal.tools.checkup.CheckRun;
import dev.stancefsm.problem.Problem;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;

/** The result of {@code check}, for programs. Keys may be added; none changes its meaning. */
final class CheckJson {
  private static final int VERSION = 1;

  private interface Fields<T> {
    void write(T item) throws IOException;
  }

  private final JsonGenerator out;

  private CheckJson(JsonGenerator out) {
    this.out = out;
  }

  /** Returns one line of ASCII, so that a watching editor reads a line for each run. */
  static String of(CheckRun run, boolean passed) {
    StringWriter text = new StringWriter();
    JsonFactory factory = JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    try (JsonGenerator out = factory.createGenerator(text)) {
      new CheckJson(out).run(run, passed);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return text.toString();
  }

  private void run(CheckRun run, boolean passed) throws IOException {
    out.writeStartObject();
    out.writeNumberField("stance_check", VERSION);
    out.writeBooleanField("passed", passed);
    out.writeNumberField("files", run.files());
    out.writeNumberField("errors", run.errors());
    out.writeNumberField("warnings", run.warnings());
    objects("problems", run.problems(), this::problem);
    objects("machines", run.machines(), this::machine);
    out.writeFieldName("unfinished_searches");
    out.writeArray(run.unfinished().toArray(String[]::new), 0, run.unfinished().size());
    out.writeEndObject();
  }

  private void problem(Problem problem) throws IOException {
    place(problem.file(), problem.line(), problem.column());
    out.writeStringField("severity", problem.isError() ? "error" : "warning");
    out.writeStringField("code", problem.code().id());
    out.writeStringField("message", problem.message());
    out.writeStringField("remedy", problem.remedy());
  }

  private void machine(MachineFacts machine) throws IOException {
    out.writeStringField("file", machine.file());
    out.writeStringField("machine", machine.name());
    out.writeNumberField("tick_rate", machine.tickRate());
    out.writeNumberField("states", machine.states());
    objects("needs", machine.needs(), this::need);
    texts("triggers", machine.triggers());
    objects("timers", machine.timers(), this::timer);
    if (!machine.vars().isEmpty()) {
      objects("vars", machine.vars(), this::variable);
    }
    if (!machine.fields().isEmpty()) {
      objects("fields", machine.fields(), this::variable);
    }
    if (machine.overlaps() != null) {
      objects("overlaps", machine.overlaps(), this::overlap);
    }
  }

  private void need(Signature name) throws IOException {
    out.writeStringField("name", name.name());
    out.writeStringField("kind", name.kind().id());
    texts("parameters", name.parameters().stream().map(ValueType::id).toList());
  }

  private void timer(MachineFacts.Length length) throws IOException {
    out.writeStringField("name", length.timer());
    out.writeStringField("lasts", length.lasts());
    out.writeObjectField("ticks", length.ticks());
  }

  private void variable(Expr.VarRef each) throws IOException {
    out.writeStringField("name", each.name());
    out.writeStringField("type", each.type().id());
    texts("words", each.words());
  }

  private void overlap(Overlaps.Overlap overlap) throws IOException {
    out.writeStringField("state", overlap.state());
    side("first", overlap.first());
    side("second", overlap.second());
    texts("example", overlap.example());
  }

  private void side(String key, Overlaps.Side side) throws IOException {
    out.writeObjectFieldStart(key);
    place(side.position().file(), side.position().line(), side.position().column());
    out.writeStringField("transition", side.text());
    out.writeEndObject();
  }

  private void place(String file, int line, int column) throws IOException {
    out.writeStringField("file", file);
    out.writeNumberField("line", line);
    out.writeNumberField("column", column);
  }

  private void texts(String key, List<String> texts) throws IOException {
    out.writeArrayFieldStart(key);
    for (String text : texts) {
      out.writeString(text);
    }
    out.writeEndArray();
  }

  private <T> void objects(String key, Collection<T> items, Fields<T> fields) throws IOException {
    out.writeArrayFieldStart(key);
    for (T item : items) {
      out.writeStartObject();
      fields.write(item);
      out.writeEndObject();
    }
    out.writeEndArray();
  }
}
