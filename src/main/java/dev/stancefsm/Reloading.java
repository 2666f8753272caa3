package dev.stancefsm;

import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.reload.Loading;
import dev.stancefsm.problem.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A {@link Loader} as hot reload uses it. */
record Reloading<C>(Loader<C> loader) implements Loading {
  @SuppressWarnings("unchecked") // Each came from this loader, or from a tracked machine.
  Definition<C> definition(Executable executable) {
    return ((GameExecutable<C>) executable).definition;
  }

  @Override
  public Map<String, String> list(Path folder) {
    return Loader.list(folder);
  }

  @Override
  public Executable read(String name, FileOpener files) {
    return loader.read(name, files).executable();
  }

  @Override
  public @Nullable Executable readOneOfMany(
      String name, FileOpener files, @Nullable Executable running) {
    Loader<C> own = running == null ? loader : definition(running).loader().with(loader.params());
    Definition<C> read = own.readOneOfMany(name, files, running != null);
    return read == null ? null : read.executable();
  }

  @Override
  public @Nullable Executable withParams(Executable base, Map<String, String> params) {
    try {
      return definition(base).withParams(params).executable();
    } catch (DefinitionException unfit) {
      return null;
    }
  }

  @Override
  public Set<Problem> paramsThatNoneHas(Collection<Executable> all) {
    List<Definition<C>> definitions = new ArrayList<>();
    all.forEach(each -> definitions.add(definition(each)));
    return loader.paramsThatNoneHas(definitions);
  }

  @Override
  public List<Problem> problemsOf(Throwable thrown) {
    return thrown instanceof DefinitionException wrong ? wrong.problems() : List.of();
  }
}
