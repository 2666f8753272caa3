package dev.stancefsm.internal.compile.program;

import dev.stancefsm.internal.compile.value.MathFunction;
import dev.stancefsm.internal.compile.value.Operator;
import dev.stancefsm.internal.compile.value.Relation;
import java.util.BitSet;
import java.util.List;

/** An expression of a program. Its parts are evaluated from left to right. */
public sealed interface Operand extends Fragment {
  /** What an operand gives. Only a call of a game's action or sensor gives nothing. */
  enum Kind {
    BOOLEAN,
    LONG,
    DOUBLE,
    TEXT,
    NOTHING
  }

  /** The computations that are not an {@link Operator} or a {@link MathFunction}. */
  enum Primitive {
    ADD(Kind.LONG),
    SUBTRACT(Kind.LONG),
    AND(Kind.LONG),
    OR(Kind.LONG),
    SHIFT_LEFT(Kind.LONG),
    /** {@link Ticks#length} of a double and two longs. */
    LENGTH(Kind.LONG),
    /** {@link Ticks#snap} of a double and a long. */
    SNAP(Kind.DOUBLE),
    /** {@link Ticks#inUnits} of two longs. */
    IN_UNITS(Kind.LONG),
    /** {@link Ticks#asScale} of a double. */
    AS_SCALE(Kind.DOUBLE),
    /** {@link Ticks#scaled} of a long and a double. */
    SCALED(Kind.LONG),
    TO_DOUBLE(Kind.DOUBLE),
    NEGATE(Kind.DOUBLE);

    private final Kind result;

    Primitive(Kind result) {
      this.result = result;
    }

    public Operand of(Operand... operands) {
      return new Compute(this, List.of(operands));
    }
  }

  /** What a program can ask of its {@link Host}, each by the method with its name. */
  enum Verb {
    ENQUEUE("enqueue"),
    DEQUEUE("dequeue"),
    POSTPONE("postpone"),
    SET_BACK("setBack");

    public final String method;

    Verb(String method) {
      this.method = method;
    }
  }

  /** Has no default method, so a new kind does not compile until every back end handles it. */
  interface Visitor<R> {
    R constant(Constant operand);

    R load(Load operand);

    R not(Not operand);

    R logic(Logic operand);

    R compare(Compare operand);

    R member(Member operand);

    R sharedText(SharedText operand);

    R select(Select operand);

    R word(Word operand);

    R placeOfWord(PlaceOfWord operand);

    R arithmetic(Arithmetic operand);

    R apply(Apply operand);

    R compute(Compute operand);

    R draw(Draw operand);

    R call(Call operand);

    R callGame(CallGame operand);

    R request(Request operand);

    R watch(Watch operand);
  }

  <R> R accept(Visitor<R> visitor);

  default Kind kind() {
    return Kind.BOOLEAN;
  }

  static Constant ofBoolean(boolean value) {
    return new Constant(Kind.BOOLEAN, value ? 1 : 0, "");
  }

  static Constant ofLong(long value) {
    return new Constant(Kind.LONG, value, "");
  }

  static Constant ofDouble(double value) {
    return new Constant(Kind.DOUBLE, Double.doubleToRawLongBits(value), "");
  }

  static Load load(int slot) {
    return new Load(Kind.LONG, slot);
  }

  /**
   * A value that is known before the program runs.
   *
   * @param bits the value as a slot would hold it
   * @param text the value if it is text; otherwise what it stands for in a listing, or empty
   */
  record Constant(Kind kind, long bits, String text) implements Operand {
    public double number() {
      return Double.longBitsToDouble(bits);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.constant(this);
    }
  }

  /** What a slot holds, read as a long or as a double. */
  record Load(Kind kind, int slot) implements Operand {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.load(this);
    }
  }

  record Not(Operand test) implements Operand {
    @Override
    public List<Operand> parts() {
      return List.of(test);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.not(this);
    }
  }

  /**
   * Short-circuit {@code and} if {@code all} is set, or else {@code or}. With no parts, {@code
   * all}.
   */
  record Logic(boolean all, List<Operand> parts) implements Operand {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.logic(this);
    }
  }

  /** Both sides are of one kind. Booleans and text are only equal or unequal. */
  record Compare(Relation relation, Operand left, Operand right) implements Operand {
    @Override
    public List<Operand> parts() {
      return List.of(left, right);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.compare(this);
    }
  }

  /** Whether the small number in a slot is in a set, which nothing changes. */
  record Member(int slot, BitSet set) implements Operand {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.member(this);
    }
  }

  /** {@link Host#text}, which differs between the definitions that share a program. */
  record SharedText(String name) implements Operand {
    @Override
    public Kind kind() {
      return Kind.TEXT;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.sharedText(this);
    }
  }

  /** Evaluates one of two operands, which are of one kind. */
  record Select(Operand test, Operand then, Operand otherwise) implements Operand {
    @Override
    public Kind kind() {
      return then.kind();
    }

    @Override
    public List<Operand> parts() {
      return List.of(test, then, otherwise);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.select(this);
    }
  }

  /** The word whose place in a list is in a slot. */
  record Word(List<String> words, int slot) implements Operand {
    @Override
    public Kind kind() {
      return Kind.TEXT;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.word(this);
    }
  }

  record PlaceOfWord(List<String> words, Operand text) implements Operand {
    @Override
    public Kind kind() {
      return Kind.LONG;
    }

    @Override
    public List<Operand> parts() {
      return List.of(text);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.placeOfWord(this);
    }
  }

  /** Arithmetic on doubles. */
  record Arithmetic(Operator operator, Operand left, Operand right) implements Operand {
    @Override
    public Kind kind() {
      return Kind.DOUBLE;
    }

    @Override
    public List<Operand> parts() {
      return List.of(left, right);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.arithmetic(this);
    }
  }

  record Apply(MathFunction function, List<Operand> parts) implements Operand {
    @Override
    public Kind kind() {
      return Kind.DOUBLE;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.apply(this);
    }
  }

  record Compute(Primitive primitive, List<Operand> parts) implements Operand {
    @Override
    public Kind kind() {
      return primitive.result;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.compute(this);
    }
  }

  /** {@link SplitMix#between}, with the generator in a slot. */
  record Draw(Operand low, Operand high, int slot) implements Operand {
    @Override
    public Kind kind() {
      return Kind.DOUBLE;
    }

    @Override
    public List<Operand> parts() {
      return List.of(low, high);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.draw(this);
    }
  }

  /** Calls a procedure, and gives what it returns. */
  record Call(int procedure) implements Operand {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.call(this);
    }
  }

  /**
   * Calls the game. Whatever the game throws leaves a back end as {@link Fault#at} the site.
   *
   * @param kind what the game answers; a long is the {@link Site#pick} of a switcher's answer
   * @param site an index into {@link Program#sites()}
   * @param before what runs first: storing arguments and running sensors. It holds no {@link
   *     Op.Return}.
   */
  record CallGame(Kind kind, int site, List<Op> before) implements Operand {
    @Override
    public List<Op> parts() {
      return before;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.callGame(this);
    }
  }

  /**
   * Shows a value to {@link Host#watch} on its way. Only the interpreter runs programs that watch.
   */
  record Watch(int note, Operand value) implements Operand {
    @Override
    public Kind kind() {
      return value.kind();
    }

    @Override
    public List<Operand> parts() {
      return List.of(value);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.watch(this);
    }
  }

  /** Calls a method of the host, and gives what it returns. */
  record Request(Verb verb, int message, int slot) implements Operand {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.request(this);
    }
  }
}
