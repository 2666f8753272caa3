package dev.stancefsm.cli.lsp;

import com.google.gson.JsonElement;
import com.google.gson.JsonSerializationContext;
import com.google.gson.JsonSerializer;
import dev.stancefsm.internal.compile.text.Source;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.lsp4j.AnnotatedTextEdit;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesRegistrationOptions;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.FileSystemWatcher;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.PrepareRenameDefaultBehavior;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.PrepareRenameResult;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Either3;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;

/**
 * Speaks the Language Server Protocol. One thread handles each message in turn, so an answer is
 * always about the latest text. Between messages, another checks the files that were not edited.
 */
public final class StanceLanguageServer
    implements LanguageServer, TextDocumentService, WorkspaceService {

  /** Lets the requests that follow a keystroke go first. */
  private static final int PAUSE_MILLIS = 100;

  private final Workspace workspace = new Workspace();
  private final Diagnostics diagnostics =
      new Diagnostics(workspace, problems -> editor().publishDiagnostics(problems), this::recolour);

  /** Guards all else. It is fair, so a message waits for the check of one file at most. */
  private final Lock turn = new ReentrantLock(true);

  private final AtomicInteger rounds = new AtomicInteger();
  private final Executor behind;
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private @Nullable LanguageClient editor;
  private Abilities abilities = new Abilities(null);
  private boolean initialized;
  private boolean shutDown;

  private StanceLanguageServer(Executor behind) {
    this.behind = behind;
  }

  /**
   * Serves until the editor says to exit or hangs up, and returns whether it asked for a shutdown
   * first.
   */
  public static boolean serve(InputStream in, OutputStream out) {
    return serve(in, out, CompletableFuture.delayedExecutor(PAUSE_MILLIS, TimeUnit.MILLISECONDS));
  }

  static boolean serve(InputStream in, OutputStream out, Executor behind) {
    StanceLanguageServer server = new StanceLanguageServer(behind);
    ExecutorService thread = Executors.newSingleThreadExecutor();
    Launcher<LanguageClient> launcher =
        new Launcher.Builder<LanguageClient>()
            .setLocalService(server)
            .setRemoteInterface(LanguageClient.class)
            .setInput(in)
            .setOutput(out)
            .setExecutorService(thread)
            .wrapMessages(next -> message -> server.inTurn(() -> next.consume(message)))
            .configureGson(
                gson ->
                    gson.registerTypeAdapter(
                        TextEdit.class, (JsonSerializer<TextEdit>) StanceLanguageServer::write))
            .create();
    server.editor = launcher.getRemoteProxy();
    Future<Void> unused = launcher.startListening();
    thread.execute(server::exit);
    boolean orderly = server.ended.join();
    thread.shutdown();
    return orderly;
  }

  /** LSP4J writes an edit by its declared type, which would drop its annotation. */
  private static JsonElement write(TextEdit edit, Object type, JsonSerializationContext json) {
    return edit instanceof AnnotatedTextEdit
        ? json.serialize(edit)
        : json.serialize(Map.of("range", edit.getRange(), "newText", edit.getNewText()));
  }

  private void inTurn(Runnable work) {
    turn.lock();
    try {
      work.run();
    } finally {
      turn.unlock();
    }
  }

  private LanguageClient editor() {
    return Objects.requireNonNull(editor);
  }

  @Override
  @SuppressWarnings("deprecation") // Some editors give only the older rootUri.
  public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
    abilities = new Abilities(params.getCapabilities());
    initialized = true;
    Stream.concat(
            Stream.ofNullable(params.getRootUri()),
            Stream.ofNullable(params.getWorkspaceFolders())
                .flatMap(List::stream)
                .map(WorkspaceFolder::getUri))
        .forEach(uri -> workspace.roots.add(Workspace.nameOf(uri)));
    return CompletableFuture.completedFuture(
        new InitializeResult(abilities.offered(), new ServerInfo("stance")));
  }

  private void recolour() {
    if (abilities.refreshesColours()) {
      Future<Void> unused = editor().refreshSemanticTokens();
    }
  }

  @Override
  public void initialized(InitializedParams params) {
    if (abilities.watchesFiles()) {
      Object files =
          new DidChangeWatchedFilesRegistrationOptions(
              List.of(new FileSystemWatcher(Either.forLeft("**/*.{yaml,yml,json,jsonc,csv,tsv}"))));
      Future<Void> unused =
          editor()
              .registerCapability(
                  new RegistrationParams(
                      List.of(
                          new Registration("files", "workspace/didChangeWatchedFiles", files))));
    }
  }

  @Override
  public CompletableFuture<Object> shutdown() {
    shutDown = true;
    rounds.incrementAndGet();
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public void exit() {
    rounds.incrementAndGet();
    ended.complete(shutDown);
  }

  @Override
  public void setTrace(SetTraceParams params) {}

  @Override
  public TextDocumentService getTextDocumentService() {
    return this;
  }

  @Override
  public WorkspaceService getWorkspaceService() {
    return this;
  }

  @Override
  public void didOpen(DidOpenTextDocumentParams params) {
    TextDocumentItem document = params.getTextDocument();
    workspace.edit(document.getUri(), document.getVersion(), document.getText());
    rescan(Workspace.fileOf(document.getUri()));
  }

  @Override
  public void didChange(DidChangeTextDocumentParams params) {
    String uri = params.getTextDocument().getUri();
    String file = Workspace.fileOf(uri);
    for (TextDocumentContentChangeEvent change : params.getContentChanges()) {
      Source old = workspace.source(file);
      Range range = change.getRange();
      workspace.edit(
          uri,
          params.getTextDocument().getVersion(),
          range == null
              ? change.getText()
              : old.text().substring(0, FileRange.offset(old, range.getStart()))
                  + change.getText()
                  + old.text().substring(FileRange.offset(old, range.getEnd())));
    }
    check(file);
  }

  @Override
  public void didClose(DidCloseTextDocumentParams params) {
    workspace.close(Workspace.fileOf(params.getTextDocument().getUri()));
    rescan(null);
  }

  @Override
  public void didSave(DidSaveTextDocumentParams params) {
    diagnostics.saved(Workspace.fileOf(params.getTextDocument().getUri()));
    rescan(null);
  }

  @Override
  public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
    rescan(null);
  }

  @Override
  public void didChangeWorkspaceFolders(DidChangeWorkspaceFoldersParams params) {
    params
        .getEvent()
        .getRemoved()
        .forEach(folder -> workspace.roots.remove(Workspace.nameOf(folder.getUri())));
    params
        .getEvent()
        .getAdded()
        .forEach(folder -> workspace.roots.add(Workspace.nameOf(folder.getUri())));
    rescan(null);
  }

  @Override
  public void didChangeConfiguration(DidChangeConfigurationParams params) {}

  private void rescan(@Nullable String edited) {
    workspace.scan();
    check(edited);
  }

  private void check(@Nullable String edited) {
    int round = rounds.incrementAndGet();
    diagnostics.start(edited);
    behind.execute(
        () -> {
          while (rounds.get() == round) {
            inTurn(
                () -> {
                  if (rounds.get() == round && !diagnostics.step()) {
                    rounds.incrementAndGet();
                  }
                });
          }
        });
  }

  @Override
  public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(
      CompletionParams params) {
    return at(
        params, (analysed, offset) -> Either.forLeft(Completion.at(workspace, analysed, offset)));
  }

  @Override
  public CompletableFuture<Hover> hover(HoverParams params) {
    return at(
        params,
        (analysed, offset) ->
            Hovers.at(new Navigation(workspace, analysed, offset, false), offset));
  }

  @Override
  public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>>
      definition(DefinitionParams params) {
    return at(
        params,
        (analysed, offset) ->
            Either.forLeft(
                new Navigation(workspace, analysed, offset, false)
                    .definitions().stream().map(workspace::locate).toList()));
  }

  @Override
  public CompletableFuture<List<? extends Location>> references(ReferenceParams params) {
    workspace.scan();
    boolean withDeclarations =
        params.getContext() == null || params.getContext().isIncludeDeclaration();
    return at(
        params,
        (analysed, offset) -> {
          Navigation name = new Navigation(workspace, analysed, offset, true);
          return name.places().entrySet().stream()
              .filter(place -> withDeclarations || !place.getValue())
              .map(place -> workspace.locate(place.getKey()))
              .toList();
        });
  }

  @Override
  public CompletableFuture<Either3<Range, PrepareRenameResult, PrepareRenameDefaultBehavior>>
      prepareRename(PrepareRenameParams params) {
    return at(
        params,
        (analysed, offset) -> {
          Navigation name = new Navigation(workspace, analysed, offset, true);
          return name.here.isEmpty()
              ? null
              : Either3.forFirst(Renaming.subject(name).place().range());
        });
  }

  @Override
  public CompletableFuture<WorkspaceEdit> rename(RenameParams params) {
    workspace.scan();
    return at(
        params,
        (analysed, offset) ->
            analysed.spots.isEmpty()
                ? null
                : new Renaming(
                        workspace,
                        new Navigation(workspace, analysed, offset, true),
                        params.getNewName())
                    .edit(abilities.confirmsEdits()));
  }

  @Override
  public CompletableFuture<List<Either<org.eclipse.lsp4j.Command, CodeAction>>> codeAction(
      CodeActionParams params) {
    return about(
        params.getTextDocument(),
        analysed ->
            QuickFixes.within(
                    workspace,
                    analysed,
                    diagnostics.finders(analysed.file, params.getRange()),
                    params.getRange())
                .stream()
                .filter(fix -> abilities.takesActions() || abilities.appliesEdits())
                .map(this::offer)
                .toList());
  }

  private Either<org.eclipse.lsp4j.Command, CodeAction> offer(CodeAction fix) {
    return abilities.takesActions()
        ? Either.forRight(fix)
        : Either.forLeft(
            new org.eclipse.lsp4j.Command(fix.getTitle(), Abilities.APPLY, List.of(fix.getEdit())));
  }

  /** Hands a fix's edit back to an editor that could take it only as a command. */
  @Override
  public CompletableFuture<Object> executeCommand(ExecuteCommandParams params) {
    WorkspaceEdit edit =
        new MessageJsonHandler(Map.of())
            .getGson()
            .fromJson((JsonElement) params.getArguments().get(0), WorkspaceEdit.class);
    Future<?> unused = editor().applyEdit(new ApplyWorkspaceEditParams(edit));
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public CompletableFuture<List<Either<SymbolInformation, DocumentSymbol>>> documentSymbol(
      DocumentSymbolParams params) {
    return about(
        params.getTextDocument(),
        analysed ->
            (abilities.nestsSymbols()
                    ? Outline.of(analysed).stream()
                        .map(Either::<SymbolInformation, DocumentSymbol>forRight)
                    : Outline.flat(Outline.of(analysed), params.getTextDocument().getUri(), null)
                        .map(Either::<SymbolInformation, DocumentSymbol>forLeft))
                .toList());
  }

  @Override
  public CompletableFuture<SemanticTokens> semanticTokensFull(SemanticTokensParams params) {
    return about(params.getTextDocument(), Colours::of);
  }

  private <T> CompletableFuture<T> at(
      TextDocumentPositionParams params, BiFunction<AnalysedFile, Integer, @Nullable T> answer) {
    return about(
        params.getTextDocument(),
        analysed ->
            answer.apply(analysed, FileRange.offset(analysed.tree.source, params.getPosition())));
  }

  private <T> CompletableFuture<T> about(
      TextDocumentIdentifier document, Function<AnalysedFile, @Nullable T> answer) {
    if (!initialized || shutDown) {
      throw new ResponseErrorException(
          new ResponseError(
              shutDown ? ResponseErrorCode.InvalidRequest : ResponseErrorCode.ServerNotInitialized,
              "The server is not running.",
              null));
    }
    return CompletableFuture.completedFuture(
        answer.apply(workspace.analyse(Workspace.fileOf(document.getUri()))));
  }
}
