package dev.stancefsm.benchmarks;

import com.sun.management.ThreadMXBean;
import dev.stancefsm.Backend;
import dev.stancefsm.Definition;
import dev.stancefsm.Trigger;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.util.ListStatistics;

/** Checks that the contenders agree, measures them in rounds, and prints tables in Markdown. */
public final class Report {
  private static final double CONFIDENCE = 0.95;

  /** A ratio to the release gets more rounds until its error is under this part of it. */
  private static final double WIDEST_ERROR = 0.1;

  private static final int MAX_ROUNDS = 60;

  private final Map<Trial, List<Trial.Sample>> samples = new LinkedHashMap<>();

  private Report() {}

  /**
   * Takes {@code --rounds N}, and the names of the tables that are wanted; all if none is given.
   */
  public static void main(String[] arguments) throws Exception {
    List<String> names = new ArrayList<>(List.of(arguments));
    int rounds = 5;
    int flag = names.indexOf("--rounds");
    if (flag >= 0 && flag + 1 < names.size() && names.get(flag + 1).matches("[1-9][0-9]{0,3}")) {
      rounds = Integer.parseInt(names.remove(flag + 1));
      names.remove(flag);
    }
    List<String> known = Table.all().stream().map(Table::name).toList();
    if (!known.containsAll(names)) {
      System.err.println("usage: benchmarks/run [--rounds N] [" + String.join("|", known) + "]...");
      System.exit(2);
    }
    List<Table> tables =
        Table.all().stream()
            .filter(table -> names.isEmpty() || names.contains(table.name()))
            .toList();

    print(
        "Java %s on %d cores; means of %d rounds, with 95%% confidence intervals.%n%n",
        Runtime.version(), Runtime.getRuntime().availableProcessors(), rounds);
    for (Machine machine : Machine.values()) {
      Agreement.Play play = Agreement.check(machine);
      print(
          "%-10s all end on checksum %016x; %.1f%% of ticks change state%n",
          machine, play.checksum(), 100 * play.changes());
    }
    showMemory();
    Report report = new Report();
    report.measure(tables, rounds);
    tables.forEach(report::show);
  }

  private static void showMemory() {
    String fields = Machine.text("sentry.yaml").replace("[hit]", "[hit: {damage: 0}]");
    Definition<Sentry> definition = Machine.load(Sentry.registry(), Backend.AUTO, fields);
    Trigger hit = definition.trigger("hit");
    Supplier<Entity> wounded =
        () -> {
          StanceSentry sentry = new StanceSentry(definition, hit);
          sentry.machine.prepare(hit).with("damage", 1).send();
          sentry.machine.tick();
          return sentry;
        };
    print("%nBytes of an entity with its machine:%n");
    for (Machine machine : List.of(Machine.MOVEMENT, Machine.SENTRY, Machine.FIGHTER)) {
      print("%-10s %d%n", machine, bytesOfEach(machine.spawner(Contender.BYTECODE)));
    }
    print("%-10s %d, after a send with a field%n", Machine.SENTRY, bytesOfEach(wounded));
  }

  /** Counts all that making an entity allocates, which is no less than it keeps. */
  private static long bytesOfEach(Supplier<Entity> spawner) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Entity[] entities = new Entity[100_000];
    long before = threads.getCurrentThreadAllocatedBytes();
    Arrays.setAll(entities, unused -> spawner.get());
    return (threads.getCurrentThreadAllocatedBytes() - before) / entities.length;
  }

  /** Each round runs every trial once, so that a slow spell of the computer is shared out. */
  private void measure(List<Table> tables, int rounds)
      throws IOException, InterruptedException, RunnerException {
    for (Table table : tables) {
      for (Table.Row row : table.rows()) {
        samples.putIfAbsent(row.base(), new ArrayList<>());
        samples.putIfAbsent(row.trial(), new ArrayList<>());
      }
    }
    for (int round = 1; round <= rounds; round++) {
      System.err.println("Round " + round + " of " + rounds + "...");
      for (Map.Entry<Trial, List<Trial.Sample>> each : samples.entrySet()) {
        each.getValue().add(each.getKey().run());
      }
    }
    for (Table table : tables) {
      for (Table.Row row : table.rows()) {
        while (row.base() instanceof Trial.Released && isTooWide(ratios(row))) {
          System.err.println("Another round of " + row.label() + "...");
          samples.get(row.base()).add(row.base().run());
          samples.get(row.trial()).add(row.trial().run());
        }
      }
    }
  }

  private static boolean isTooWide(ListStatistics ratios) {
    return ratios.getN() < MAX_ROUNDS
        && !(ratios.getMeanErrorAt(CONFIDENCE) < WIDEST_ERROR * ratios.getMean());
  }

  /** Takes the rounds that both of a row's trials had. */
  private ListStatistics ratios(Table.Row row) {
    List<Trial.Sample> own = samples.get(row.trial());
    List<Trial.Sample> base = samples.get(row.base());
    ListStatistics ratios = new ListStatistics();
    int rounds = Math.min(own.size(), base.size());
    for (int round = 0; round < rounds; round++) {
      ratios.addValue(own.get(round).time() / base.get(round).time());
    }
    return ratios;
  }

  private void show(Table table) {
    print(
        "%n%s%n%n| %-32s | %14s | %12s | %6s |%n",
        table.title(), "", table.unit(), "ratio", "bytes");
    print("|%s|%s:|%s:|%s:|%n", "-".repeat(34), "-".repeat(15), "-".repeat(13), "-".repeat(7));
    for (Table.Row row : table.rows()) {
      List<Trial.Sample> own = samples.get(row.trial());
      ListStatistics times = new ListStatistics();
      ListStatistics bytes = new ListStatistics();
      for (int round = 0; round < own.size(); round++) {
        times.addValue(own.get(round).time());
        bytes.addValue(own.get(round).bytes());
      }
      print(
          "| %-32s | %14s | %12s | %6s |%n",
          row.label(),
          withError(times, "%.1f"),
          row.trial().equals(row.base()) ? "1" : withError(ratios(row), "%.2f"),
          Double.isNaN(bytes.getMean()) ? "" : String.format(Locale.ROOT, "%.2f", bytes.getMean()));
    }
  }

  /** An interval needs three rounds. */
  private static String withError(ListStatistics values, String format) {
    double error = values.getMeanErrorAt(CONFIDENCE);
    return String.format(Locale.ROOT, format, values.getMean())
        + (Double.isNaN(error) ? "" : " +/- " + String.format(Locale.ROOT, format, error));
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
  private static void print(String format, Object... values) {
    System.out.printf(Locale.ROOT, format, values);
  }
}
