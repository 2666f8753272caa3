package dev.stancefsm.examples.platformer.game;

import dev.stancefsm.HotReload;
import dev.stancefsm.Registry;
import dev.stancefsm.examples.platformer.bindings.enemy.BossMachine;
import dev.stancefsm.examples.platformer.bindings.enemy.EnemyArcherMachine;
import dev.stancefsm.examples.platformer.bindings.enemy.EnemySentryMachine;
import dev.stancefsm.examples.platformer.bindings.hero.HeroMachine;
import dev.stancefsm.examples.platformer.bindings.sword.SwordMachine;
import dev.stancefsm.problem.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The definitions, each shared by every entity of its kind and watched for a designer's saves. */
public final class Cast implements AutoCloseable {
  final HotReload<Flow> flow;
  final HotReload<Hero> hero;
  final HotReload<Sword> sword;
  final HotReload<Gun> weapon;
  final HotReload<Door> door;
  final HotReload<Enemy> guard;
  final HotReload<Enemy> archer;
  final HotReload<Enemy> boss;

  private final List<HotReload<?>> files = new ArrayList<>();

  /**
   * Loads them from a folder, checking every name against the game's registries.
   *
   * @throws DefinitionException if a file is missing or wrong
   */
  public Cast(Path folder) {
    flow = watch(folder.resolve("game-flow.yaml"), Flow.REGISTRY);
    hero = watch(folder.resolve(HeroMachine.FILE), Hero.REGISTRY);
    sword = watch(folder.resolve(SwordMachine.FILE), Sword.REGISTRY);
    weapon = watch(folder.resolve("weapon.yaml"), Gun.REGISTRY);
    door = watch(folder.resolve("door.yaml"), Door.REGISTRY);
    guard = watch(folder.resolve(EnemySentryMachine.FILE), Enemy.REGISTRY);
    archer = watch(folder.resolve(EnemyArcherMachine.FILE), Enemy.REGISTRY);
    boss = watch(folder.resolve(BossMachine.FILE), Enemy.REGISTRY);
  }

  private <C> HotReload<C> watch(Path file, Registry<? super C> registry) {
    HotReload<C> watched = HotReload.watch(file, registry);
    files.add(watched);
    return watched;
  }

  /** Moves the machines to whatever has been saved since the last call. Returns lines of news. */
  List<String> applyEdits() {
    List<String> news = new ArrayList<>();
    for (HotReload<?> file : files) {
      Optional<HotReload.Result> edit = file.poll();
      if (edit.isPresent() && edit.get().applied()) {
        news.add("Reloaded " + file.definition().name());
        edit.get().problems().forEach(warning -> news.add(warning.headline()));
        edit.get().losses().forEach(loss -> news.add(loss.toString()));
      }
    }
    return news;
  }

  /** Returns lines that say what is wrong with the files as they are saved now. */
  public List<String> errors() {
    // A set, since a mistake in a part is one in each enemy that extends it.
    Set<Problem> problems = new LinkedHashSet<>();
    List<String> lines = new ArrayList<>();
    for (HotReload<?> file : files) {
      problems.addAll(file.problems());
      if (file.definition().tickRate() != World.TICK_RATE) {
        lines.add(file.definition().name() + " needs this game's tick_rate, " + World.TICK_RATE);
      }
    }
    for (Problem problem : problems) {
      // The screen has no room for the folder, and a proportional font none for the caret.
      lines.add(
          problem
              .headline()
              .replace(problem.file(), String.valueOf(Path.of(problem.file()).getFileName())));
      lines.add("      " + problem.sourceLine().strip());
      lines.add("      " + problem.remedy());
    }
    return lines;
  }

  @Override
  public void close() {
    files.forEach(HotReload::close);
  }
}
