package dev.stancefsm.internal.interpreter;

import dev.stancefsm.internal.program.Arguments;
import dev.stancefsm.internal.program.Fault;
import dev.stancefsm.internal.program.Host;
import dev.stancefsm.internal.program.Linkage;
import dev.stancefsm.internal.program.Site;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A site with its callback. The casts hold because lowering asks each callback for its own type.
 */
@SuppressWarnings("unchecked")
final class GameSite {
  private final List<Site> sites;
  private final int index;
  private final Site site;
  private final int numbers;
  private final Object function;
  private final boolean takesArguments;
  private final @Nullable Arguments constants;

  GameSite(List<Site> sites, int index, Linkage linkage) {
    Site site = sites.get(index);
    this.sites = sites;
    this.index = index;
    this.numbers = site.numbers();
    Linkage.Callback callback = linkage.callbacks().get(site.callback());
    this.site = site;
    this.function = callback.function();
    this.takesArguments = callback.takesArguments();
    this.constants = takesArguments ? linkage.constantsOf(site) : null;
  }

  boolean test(Object context, Host host) {
    try {
      return takesArguments
          ? ((BiPredicate<Object, Object>) function).test(context, arguments(host))
          : ((Predicate<Object>) function).test(context);
    } catch (Throwable thrown) {
      throw Fault.at(thrown, site);
    }
  }

  double number(Object context, Host host) {
    try {
      return takesArguments
          ? ((ToDoubleBiFunction<Object, Object>) function).applyAsDouble(context, arguments(host))
          : ((ToDoubleFunction<Object>) function).applyAsDouble(context);
    } catch (Throwable thrown) {
      throw Fault.at(thrown, site);
    }
  }

  String text(Object context, Host host) {
    try {
      return Site.text(answer(context, host));
    } catch (Throwable thrown) {
      throw Fault.at(thrown, site);
    }
  }

  int pick(Object context, Host host) {
    try {
      return site.pick(answer(context, host));
    } catch (Throwable thrown) {
      throw Fault.at(thrown, site);
    }
  }

  void act(Object context, Host host) {
    try {
      if (takesArguments) {
        ((BiConsumer<Object, Object>) function).accept(context, arguments(host));
      } else {
        ((Consumer<Object>) function).accept(context);
      }
    } catch (Throwable thrown) {
      throw Fault.at(thrown, site);
    }
  }

  private Object answer(Object context, Host host) {
    return takesArguments
        ? ((BiFunction<Object, Object, Object>) function).apply(context, arguments(host))
        : ((Function<Object, Object>) function).apply(context);
  }

  private Arguments arguments(Host host) {
    return constants != null
        ? constants
        : host.arguments().select(sites, index, site.firstSlot(), numbers);
  }
}
