package dev.stancefsm.internal.run.interpreter;

import dev.stancefsm.internal.compile.program.Host;
import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.program.Operand.Kind;
import dev.stancefsm.internal.compile.program.Operand.Primitive;
import dev.stancefsm.internal.compile.program.Runner;
import dev.stancefsm.internal.compile.value.Operator;
import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.compile.value.SplitMix;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.List;

/** An operand that is ready to evaluate. It overrides the method for its own kind. */
abstract class Evaluator {
  /** Returns a boolean, a long or a double as a slot would hold it. */
  long bits(long[] slots, Object context, Host host) {
    return Double.doubleToRawLongBits(number(slots, context, host));
  }

  double number(long[] slots, Object context, Host host) {
    throw new IllegalStateException("not a double");
  }

  String text(long[] slots, Object context, Host host) {
    throw new IllegalStateException("not text");
  }

  /** Makes evaluators. What branches or calls is left to the linker's instructions. */
  record Maker(Linker linker) implements Operand.Visitor<Evaluator> {
    private Evaluator part(List<Operand> parts, int index) {
      return (index < parts.size() ? parts.get(index) : Operand.ofLong(0)).accept(this);
    }

    @Override
    public Evaluator constant(Operand.Constant operand) {
      long bits = operand.bits();
      double number = operand.number();
      return new Evaluator() {
        @Override
        long bits(long[] slots, Object context, Host host) {
          return bits;
        }

        @Override
        double number(long[] slots, Object context, Host host) {
          return number;
        }

        @Override
        String text(long[] slots, Object context, Host host) {
          return operand.text();
        }
      };
    }

    @Override
    public Evaluator load(Operand.Load operand) {
      int slot = operand.slot();
      return new Evaluator() {
        @Override
        long bits(long[] slots, Object context, Host host) {
          return slots[slot];
        }

        @Override
        double number(long[] slots, Object context, Host host) {
          return Double.longBitsToDouble(slots[slot]);
        }
      };
    }

    @Override
    public Evaluator not(Operand.Not operand) {
      return linked(operand);
    }

    @Override
    public Evaluator logic(Operand.Logic operand) {
      return linked(operand);
    }

    @Override
    public Evaluator call(Operand.Call operand) {
      return linked(operand);
    }

    private Evaluator linked(Operand test) {
      Instruction first = linker.returning(test);
      return new Evaluator() {
        @Override
        long bits(long[] slots, Object context, Host host) {
          return Instruction.run(first, slots, context, host) ? 1 : 0;
        }
      };
    }

    @Override
    public Evaluator compare(Operand.Compare operand) {
      Relation relation = operand.relation();
      Kind kind = operand.left().kind();
      Evaluator left = operand.left().accept(this);
      Evaluator right = operand.right().accept(this);
      return new Evaluator() {
        @Override
        long bits(long[] slots, Object context, Host host) {
          if (kind == Kind.DOUBLE) {
            return relation.holds(
                    left.number(slots, context, host), right.number(slots, context, host))
                ? 1
                : 0;
          }
          int order =
              kind == Kind.TEXT
                  ? left.text(slots, context, host).compareTo(right.text(slots, context, host))
                  : Long.compare(left.bits(slots, context, host), right.bits(slots, context, host));
          return relation.holds(order, 0) ? 1 : 0;
        }
      };
    }

    @Override
    public Evaluator member(Operand.Member operand) {
      return new Evaluator() {
        @Override
        long bits(long[] slots, Object context, Host host) {
          return operand.set().get((int) slots[operand.slot()]) ? 1 : 0;
        }
      };
    }

    @Override
    public Evaluator sharedText(Operand.SharedText operand) {
      return new Evaluator() {
        @Override
        String text(long[] slots, Object context, Host host) {
          return Runner.text(host, operand.name());
        }
      };
    }

    @Override
    public Evaluator select(Operand.Select operand) {
      Evaluator test = operand.test().accept(this);
      Evaluator then = operand.then().accept(this);
      Evaluator otherwise = operand.otherwise().accept(this);
      return new Evaluator() {
        private Evaluator chosen(long[] slots, Object context, Host host) {
          return test.bits(slots, context, host) != 0 ? then : otherwise;
        }

        @Override
        long bits(long[] slots, Object context, Host host) {
          return chosen(slots, context, host).bits(slots, context, host);
        }

        @Override
        double number(long[] slots, Object context, Host host) {
          return chosen(slots, context, host).number(slots, context, host);
        }

        @Override
        String text(long[] slots, Object context, Host host) {
          return chosen(slots, context, host).text(slots, context, host);
        }
      };
    }

    @Override
    public Evaluator word(Operand.Word operand) {
      return new Evaluator() {
        @Override
        String text(long[] slots, Object context, Host host) {
          return operand.words().get((int) slots[operand.slot()]);
        }
      };
    }

    @Override
    public Evaluator placeOfWord(Operand.PlaceOfWord operand) {
      Evaluator text = operand.text().accept(this);
      return new Evaluator() {
        @Override
        long bits(long[] slots, Object context, Host host) {
          return operand.words().indexOf(text.text(slots, context, host));
        }
      };
    }

    @Override
    public Evaluator request(Operand.Request operand) {
      int message = operand.message();
      int slot = operand.slot();
      return new Evaluator() {
        @Override
        long bits(long[] slots, Object context, Host host) {
          boolean done =
              switch (operand.verb()) {
                case ENQUEUE -> Runner.enqueue(host, message, slot);
                case DEQUEUE -> Runner.dequeue(host, message, slot);
                case POSTPONE -> Runner.postpone(host, message, slot);
                case SET_BACK -> Runner.setBack(host, message, slot);
              };
          return done ? 1 : 0;
        }
      };
    }

    @Override
    public Evaluator arithmetic(Operand.Arithmetic operand) {
      Operator operator = operand.operator();
      Evaluator left = operand.left().accept(this);
      Evaluator right = operand.right().accept(this);
      return new Evaluator() {
        @Override
        double number(long[] slots, Object context, Host host) {
          return operator.apply(
              left.number(slots, context, host), right.number(slots, context, host));
        }
      };
    }

    @Override
    public Evaluator apply(Operand.Apply operand) {
      Evaluator a = part(operand.parts(), 0);
      Evaluator b = part(operand.parts(), 1);
      Evaluator c = part(operand.parts(), 2);
      return new Evaluator() {
        @Override
        double number(long[] slots, Object context, Host host) {
          return operand
              .function()
              .apply(
                  a.number(slots, context, host),
                  b.number(slots, context, host),
                  c.number(slots, context, host));
        }
      };
    }

    @Override
    public Evaluator compute(Operand.Compute operand) {
      Primitive primitive = operand.primitive();
      Evaluator a = part(operand.parts(), 0);
      Evaluator b = part(operand.parts(), 1);
      Evaluator c = part(operand.parts(), 2);
      return new Evaluator() {
        @Override
        long bits(long[] slots, Object context, Host host) {
          return switch (primitive) {
            case ADD -> a.bits(slots, context, host) + b.bits(slots, context, host);
            case SUBTRACT -> a.bits(slots, context, host) - b.bits(slots, context, host);
            case AND -> a.bits(slots, context, host) & b.bits(slots, context, host);
            case OR -> a.bits(slots, context, host) | b.bits(slots, context, host);
            case SHIFT_LEFT -> a.bits(slots, context, host) << b.bits(slots, context, host);
            case LENGTH ->
                Ticks.length(
                    a.number(slots, context, host),
                    (int) b.bits(slots, context, host),
                    (int) c.bits(slots, context, host));
            case IN_UNITS ->
                Ticks.inUnits(a.bits(slots, context, host), b.bits(slots, context, host));
            case SCALED ->
                Ticks.scaled(a.bits(slots, context, host), b.number(slots, context, host));
            case SNAP, AS_SCALE, TO_DOUBLE, NEGATE -> super.bits(slots, context, host);
          };
        }

        @Override
        double number(long[] slots, Object context, Host host) {
          return switch (primitive) {
            case SNAP ->
                Ticks.snap(a.number(slots, context, host), (int) b.bits(slots, context, host));
            case TO_DOUBLE -> (double) a.bits(slots, context, host);
            case NEGATE -> -a.number(slots, context, host);
            case AS_SCALE -> Ticks.asScale(a.number(slots, context, host));
            case ADD, SUBTRACT, AND, OR, SHIFT_LEFT, LENGTH, IN_UNITS, SCALED ->
                super.number(slots, context, host);
          };
        }
      };
    }

    @Override
    public Evaluator draw(Operand.Draw operand) {
      Evaluator low = operand.low().accept(this);
      Evaluator high = operand.high().accept(this);
      return new Evaluator() {
        @Override
        double number(long[] slots, Object context, Host host) {
          return SplitMix.between(
              low.number(slots, context, host),
              high.number(slots, context, host),
              slots,
              operand.slot());
        }
      };
    }

    @Override
    public Evaluator callGame(Operand.CallGame operand) {
      if (operand.kind() == Kind.BOOLEAN) {
        return linked(operand);
      }
      Instruction before = operand.before().isEmpty() ? null : linker.procedure(operand.before());
      LinkedSite site = linker.site(operand);
      return new Evaluator() {
        private LinkedSite prepared(long[] slots, Object context, Host host) {
          if (before != null) {
            Instruction.run(before, slots, context, host);
          }
          return site;
        }

        @Override
        long bits(long[] slots, Object context, Host host) {
          return operand.kind() == Kind.LONG
              ? prepared(slots, context, host).pick(context, host)
              : super.bits(slots, context, host);
        }

        @Override
        double number(long[] slots, Object context, Host host) {
          return prepared(slots, context, host).number(context, host);
        }

        @Override
        String text(long[] slots, Object context, Host host) {
          return prepared(slots, context, host).text(context, host);
        }
      };
    }

    @Override
    public Evaluator watch(Operand.Watch operand) {
      Evaluator value = operand.value().accept(this);
      ValueType type = operand.kind() == Kind.BOOLEAN ? ValueType.BOOLEAN : ValueType.NUMBER;
      return new Evaluator() {
        @Override
        long bits(long[] slots, Object context, Host host) {
          long bits = value.bits(slots, context, host);
          Runner.watch(host, operand.note(), Value.ofBits(type, bits));
          return bits;
        }

        @Override
        double number(long[] slots, Object context, Host host) {
          return Double.longBitsToDouble(bits(slots, context, host));
        }

        @Override
        String text(long[] slots, Object context, Host host) {
          String text = value.text(slots, context, host);
          Runner.watch(host, operand.note(), Value.of(text));
          return text;
        }
      };
    }
  }
}
