package dev.stancefsm.cli.lsp;

import dev.stancefsm.internal.document.Edit;
import dev.stancefsm.internal.document.EditRefused;
import dev.stancefsm.internal.document.Splice;
import java.util.List;
import org.eclipse.lsp4j.TextEdit;

/** A splice of one file, with its place as an editor counts it. */
record FileEdit(FileRange place, String text) {
  static FileEdit of(AnalysedFile file, Splice splice) {
    return new FileEdit(
        FileRange.of(file.file, file.tree.source, splice.start(), splice.end()), splice.text());
  }

  /** Returns the splices of an edit, or none if it cannot be made without harm. */
  static List<FileEdit> of(AnalysedFile file, Edit edit) {
    try {
      return file.editor().splices(edit).stream().map(splice -> of(file, splice)).toList();
    } catch (EditRefused refused) {
      return List.of();
    }
  }

  Splice splice() {
    return new Splice(place.start(), place.end(), text);
  }

  TextEdit toProtocol() {
    return new TextEdit(place.range(), text);
  }
}
