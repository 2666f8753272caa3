package dev.stancefsm.internal.run.reload;

import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.problem.Problem;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a game loads its files, which hot reload does again. Reading throws if a file is wrong. */
public interface Loading {
  /** Returns the names of a folder's definition files, by their paths within it. */
  Map<String, String> list(Path folder);

  Executable read(String name, FileOpener files);

  /**
   * Reads one of several files.
   *
   * @param running what some machines run of it, whose registry it may need; null for a listed file
   * @return null for a library
   */
  @Nullable Executable readOneOfMany(String name, FileOpener files, @Nullable Executable running);

  /** Returns a copy with other values for some params, or null if one does not fit. */
  @Nullable Executable withParams(Executable base, Map<String, String> params);

  /** Returns the problems of the game's overrides that no file has a param for. */
  Set<Problem> paramsThatNoneHas(Collection<Executable> all);

  /** Returns the problems that made reading throw; none if it threw for another reason. */
  List<Problem> problemsOf(Throwable thrown);
}
