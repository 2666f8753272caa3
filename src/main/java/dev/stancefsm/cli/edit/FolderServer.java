package dev.stancefsm.cli.edit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.stancefsm.cli.lsp.LanguageService;
import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.play.scenario.Scenario;
import dev.stancefsm.internal.play.scenario.ScenarioFile;
import dev.stancefsm.internal.tools.debugger.Declined;
import dev.stancefsm.internal.tools.debugger.Extension;
import dev.stancefsm.internal.tools.debugger.Sandbox;
import dev.stancefsm.internal.tools.debugger.Session;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Serves one folder to the page. A machine goes by its path in the folder, and opens when a page
 * asks for it.
 */
public final class FolderServer implements Extension, AutoCloseable {
  /** The name under which a scenario's or a rule's play is shown, so that the user's own stays. */
  private static final String PLAY = "(play)";

  private static final int PERIOD_MILLISECONDS = 4;
  private static final long MIN_NANOSECONDS_BETWEEN_SCANS = 100_000_000;

  private record FolderView(String root, String first, List<Folder.Entry> files) {}

  private record VerdictsView(boolean isDone, List<TestRun.Item> items) {}

  private final Session session;
  private final Folder folder;
  private final Map<String, OpenMachine> machines = new ConcurrentHashMap<>();
  private final Map<String, TestRun> verdicts = new HashMap<>();
  private final ExecutorService checker = Executors.newSingleThreadExecutor();
  private final ExecutorService prover = Executors.newSingleThreadExecutor();
  private String first = "";

  public FolderServer(Path root, Session session) throws IOException {
    this.session = session;
    this.folder = new Folder(root);
    folder.scan();
  }

  /** Has a page that names no machine show a definition, or the first play of a scenario file. */
  public synchronized void begin(Path file) {
    String id = Folder.idOf(file.toString());
    folder.include(List.of(id));
    first = folder.nameOf(id);
    if (Disk.isScenarios(id)) {
      ScenarioFile scenarios = ScenarioFile.read(id, null, folder.opener(Map.of()));
      Model model = scenarios.machine();
      if (!scenarios.scenarios().isEmpty()) {
        Scenario scenario = scenarios.scenarios().get(0);
        first =
            showPlay(
                scenario.executable().model(), (name, into) -> Sandbox.open(name, scenario, into));
      } else if (model != null) {
        folder.include(List.of(Folder.idOf(model.origin().file())));
        first = folder.nameOf(Folder.idOf(model.origin().file()));
      }
    }
    OpenMachine unused = open(first);
  }

  /** Keeps time, and follows the disk, until the thread is interrupted. */
  public void run() throws InterruptedException {
    long nextScan = 0;
    for (long before = System.nanoTime(), started = before; ; ) {
      Thread.sleep(PERIOD_MILLISECONDS);
      long now = System.nanoTime();
      for (OpenMachine each : machines.values()) {
        Sandbox sandbox = each.sandbox;
        if (sandbox != null) {
          sandbox.advance((now - before) / 1e9);
        }
      }
      before = now;
      if (now - started > nextScan) {
        scan();
        // A large folder is looked at less often.
        nextScan =
            now - started + Math.max(MIN_NANOSECONDS_BETWEEN_SCANS, 10 * (System.nanoTime() - now));
      }
    }
  }

  private synchronized void scan() {
    folder.scan();
  }

  @Override
  public synchronized void close() {
    verdicts.values().forEach(TestRun::cancel);
    checker.shutdownNow();
    prover.shutdownNow();
  }

  private @Nullable OpenMachine open(String name) {
    Folder.Entry entry = machines.containsKey(name) ? null : folder.named(name);
    if (entry != null && !entry.kind().equals("sheet") && !entry.kind().equals("scenarios")) {
      machines.put(
          name,
          new OpenMachine(
              entry.id(),
              new Origin(List.of(), Map.of()),
              null,
              model -> Sandbox.open(name, model, session)));
    }
    OpenMachine machine = machines.get(name);
    if (machine != null && !checker.isShutdown()) {
      machine.refresh(folder, checker);
    }
    return machine;
  }

  @Override
  public synchronized Map<String, Object> news(String name) {
    OpenMachine machine = open(name);
    Map<String, Object> news = new LinkedHashMap<>();
    news.put("folder", new FolderView(folder.root.toString(), first, folder.entries()));
    if (machine != null) {
      TestRun run = verdicts(machine, false);
      news.put("written", machine.view());
      news.put("problems", machine.problems);
      news.put(
          "verdicts",
          new VerdictsView(
              run.isDone(), run.results().stream().map(TestRun.Result::item).toList()));
    }
    return news;
  }

  /** Returns the latest run of a machine's scenarios and rules. Each save starts another. */
  private TestRun verdicts(OpenMachine machine, boolean afresh) {
    TestRun run = verdicts.get(machine.file);
    if (run == null || afresh || run.version != folder.savedVersion()) {
      if (run != null) {
        run.cancel();
      }
      List<String> users = folder.language.directDependents(machine.file);
      List<String> files =
          folder.entries().stream()
              .filter(each -> each.kind().equals("scenarios") && users.contains(each.id()))
              .map(Folder.Entry::id)
              .toList();
      run = new TestRun(machine.file, files, folder.opener(Map.of()), folder.savedVersion());
      verdicts.put(machine.file, run);
      if (!prover.isShutdown()) {
        prover.execute(run);
      }
    }
    return run;
  }

  @Override
  public boolean mayWrite(Path file) {
    return folder.isInside(file.toAbsolutePath().normalize());
  }

  @Override
  public synchronized Object answer(String name, JsonNode request) throws Declined {
    if (request.has("drafts")) {
      Map<String, String> drafts = new HashMap<>();
      request
          .path("drafts")
          .properties()
          .forEach(draft -> drafts.put(draft.getKey(), draft.getValue().asText()));
      folder.setDrafts(drafts);
    }
    String command = request.path("command").asText();
    String file = request.path("file").asText();
    int offset = request.path("offset").asInt();
    return switch (command) {
      case "draft" -> open(name) != null;
      case "read" -> Map.of("text", folder.saved(file));
      case "save" -> {
        folder.save(
            file,
            request.path("base").isTextual() ? request.path("base").asText() : null,
            request.path("text").asText());
        yield true;
      }
      case "create" ->
          create(request.path("name").asText().strip(), request.path("starter").asText());
      case "problems" -> language(file).problems(file);
      case "complete" -> language(file).complete(file, within(file, offset));
      case "hover" -> Map.of("text", language(file).hover(file, within(file, offset)));
      case "definition" -> language(file).definitions(file, within(file, offset));
      case "rename" ->
          edited(
              language(file)
                  .rename(
                      file,
                      within(file, offset),
                      request.path("name").asText().strip(),
                      request.path("keepsOldName").asBoolean()));
      case "grid" -> grid(file).rows();
      case "cell" ->
          edited(
              Map.of(
                  file,
                  grid(file)
                      .set(
                          request.path("row").asInt(),
                          request.path("column").asInt(),
                          request.path("value").asText())));
      case "remove-row" -> edited(Map.of(file, grid(file).remove(request.path("row").asInt())));
      default -> about(name, command, request);
    };
  }

  private Object about(String name, String command, JsonNode request) throws Declined {
    OpenMachine machine = open(name);
    if (machine == null) {
      throw new Declined("No machine is open.");
    }
    switch (command) {
      case "variant" -> machine.choose(request.path("name").asText());
      case "prove" -> verdicts(machine, true).isDone();
      case "show-play" -> {
        return Map.of(
            "machine",
            showPlay(machine, request.path("index").asInt(), request.path("name").asText()));
      }
      default -> {
        return new Requests(folder, machine, request).answer(command);
      }
    }
    return true;
  }

  private LanguageService language(String file) throws Declined {
    return folder.languageFor(file, folder.text(file));
  }

  private int within(String file, int offset) throws Declined {
    return Math.max(0, Math.min(offset, folder.text(file).length()));
  }

  private Grid grid(String file) throws Declined {
    String text = folder.text(file);
    return Grid.of(new Source(file, text), folder.languageFor(file, text).separatorOf(file));
  }

  private Requests.Edited edited(Map<String, String> texts) throws Declined {
    for (String file : texts.keySet()) {
      folder.requireWritable(file);
    }
    return new Requests.Edited(texts, null, null, "");
  }

  /** Takes the name too, since a save may have started another run after the page drew its list. */
  private String showPlay(OpenMachine of, int index, String name) throws Declined {
    List<TestRun.Result> results = verdicts(of, false).results();
    TestRun.Result result = index >= 0 && index < results.size() ? results.get(index) : null;
    if (result == null || !result.item().name().equals(name)) {
      throw new Declined("The verdicts have changed. Choose it again.");
    }
    Model model = result.machine();
    BiFunction<String, Session, Sandbox> play = result.play();
    if (model == null || play == null) {
      throw new Declined("That has no play to show.");
    }
    return showPlay(model, play);
  }

  private String showPlay(Model model, BiFunction<String, Session, Sandbox> play) {
    OpenMachine shown =
        new OpenMachine(
            Folder.idOf(model.origin().file()),
            model.origin(),
            Catalog.of(model.gameNames()).asPartial(),
            unused -> play.apply(PLAY, session));
    shown.sandbox = play.apply(PLAY, session);
    machines.put(PLAY, shown);
    return PLAY;
  }

  private Object create(String typed, String starter) throws Declined {
    String name = Disk.hasExtension(typed) ? typed : typed + ".yaml";
    try (InputStream in =
        starter.matches("[a-z]+")
            ? FolderServer.class.getResourceAsStream(starter + ".yaml")
            : null) {
      if (in == null || typed.isEmpty() || !Disk.isDefinition(name) || name.endsWith(".json")) {
        throw new Declined(
            in == null
                ? "There is no such starter."
                : "Give it a name such as hero or enemies/bat.");
      }
      String file = folder.root.resolve(name).normalize().toString();
      folder.save(file, null, new String(in.readAllBytes(), StandardCharsets.UTF_8));
      return Map.of("machine", folder.nameOf(file), "file", file);
    } catch (IOException | InvalidPathException failure) {
      throw new Declined(Words.quote(name) + " could not be made: " + failure.getMessage());
    }
  }
}
