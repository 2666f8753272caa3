package dev.stancefsm.cli.lsp;

import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionOptions;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.DidChangeWatchedFilesCapabilities;
import org.eclipse.lsp4j.ExecuteCommandOptions;
import org.eclipse.lsp4j.RenameOptions;
import org.eclipse.lsp4j.SemanticTokensWithRegistrationOptions;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceEditCapabilities;
import org.eclipse.lsp4j.WorkspaceFoldersOptions;
import org.eclipse.lsp4j.WorkspaceServerCapabilities;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** What an editor says that it can do, and what the server therefore offers it. */
final class Abilities {
  /** The command that carries a quick fix to an editor that takes no code actions. */
  static final String APPLY = "stance.apply";

  private final Optional<TextDocumentClientCapabilities> inDocuments;
  private final Optional<WorkspaceClientCapabilities> inWorkspace;

  Abilities(@Nullable ClientCapabilities said) {
    inDocuments = Optional.ofNullable(said).map(ClientCapabilities::getTextDocument);
    inWorkspace = Optional.ofNullable(said).map(ClientCapabilities::getWorkspace);
  }

  ServerCapabilities offered() {
    ServerCapabilities can = new ServerCapabilities();
    TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
    sync.setOpenClose(true);
    sync.setChange(TextDocumentSyncKind.Incremental);
    sync.setSave(true);
    can.setTextDocumentSync(sync);
    can.setCompletionProvider(new CompletionOptions(false, List.of(".", "(")));
    can.setHoverProvider(true);
    can.setDefinitionProvider(true);
    can.setReferencesProvider(true);
    can.setDocumentSymbolProvider(true);
    if (takesActions()) {
      can.setCodeActionProvider(new CodeActionOptions(List.of(CodeActionKind.QuickFix)));
    } else if (appliesEdits()) {
      can.setCodeActionProvider(true);
      can.setExecuteCommandProvider(new ExecuteCommandOptions(List.of(APPLY)));
    }
    can.setRenameProvider(
        preparesRenames()
            ? Either.forRight(new RenameOptions(true))
            : Either.<Boolean, RenameOptions>forLeft(true));
    can.setSemanticTokensProvider(
        new SemanticTokensWithRegistrationOptions(Colours.legend(), true));
    WorkspaceFoldersOptions folders = new WorkspaceFoldersOptions();
    folders.setSupported(true);
    folders.setChangeNotifications(true);
    can.setWorkspace(new WorkspaceServerCapabilities(folders));
    return can;
  }

  boolean takesActions() {
    return inDocuments
        .map(all -> all.getCodeAction())
        .map(its -> its.getCodeActionLiteralSupport())
        .isPresent();
  }

  boolean nestsSymbols() {
    return inDocuments
        .map(all -> all.getDocumentSymbol())
        .map(its -> its.getHierarchicalDocumentSymbolSupport())
        .orElse(false);
  }

  private boolean preparesRenames() {
    return inDocuments
        .map(all -> all.getRename())
        .map(its -> its.getPrepareSupport())
        .orElse(false);
  }

  boolean appliesEdits() {
    return inWorkspace.map(WorkspaceClientCapabilities::getApplyEdit).orElse(false);
  }

  /** Returns whether it can ask the user before it makes some of a rename's edits. */
  boolean confirmsEdits() {
    return inWorkspace
        .map(WorkspaceClientCapabilities::getWorkspaceEdit)
        .filter(edits -> Boolean.TRUE.equals(edits.getDocumentChanges()))
        .map(WorkspaceEditCapabilities::getChangeAnnotationSupport)
        .isPresent();
  }

  boolean refreshesColours() {
    return inWorkspace
        .map(all -> all.getSemanticTokens())
        .map(its -> its.getRefreshSupport())
        .orElse(false);
  }

  boolean watchesFiles() {
    return inWorkspace
        .map(WorkspaceClientCapabilities::getDidChangeWatchedFiles)
        .map(DidChangeWatchedFilesCapabilities::getDynamicRegistration)
        .orElse(false);
  }
}
