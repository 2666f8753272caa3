package dev.stancefsm.internal.run.bytecode;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.POP2;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.program.Site;
import dev.stancefsm.internal.run.bytecode.GeneratedMethod.Purpose;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** One generated class in the making: its methods, and the objects that they use. */
final class ClassEmitter {
  static final String NAME = "dev/stancefsm/internal/run/bytecode/Machine";
  static final String SUPERCLASS = "dev/stancefsm/internal/run/bytecode/GeneratedClass";
  static final String CALL = GeneratedMethod.PARAMETERS + "I)J";

  /** The class's initializer leaves its instance among the constants, which spares reflection. */
  static final int INSTANCE = 0;

  static final int SITES = 1;
  static final int CLASSES = 2;

  /**
   * These keep {@link GeneratedClass#call}, the initializer and the constant pool within their
   * limits.
   */
  private static final int MAX_METHODS = 500;

  private static final int MAX_FIELDS = 900;
  private static final int MAX_SIZE = 100_000;

  /** The local variable that holds the last parameter of {@link GeneratedClass#call}. */
  private static final int METHOD = 4;

  /** How many methods share one of its cases. */
  private static final int GROUP = 16;

  private static final int LONGEST_NAME = 60;
  private static final String OBJECT = "Ljava/lang/Object;";
  private static final String OBJECTS = "[Ljava/lang/Object;";

  final int index;

  private final List<GeneratedMethod> methods = new ArrayList<>();
  private final List<Object> constants = new ArrayList<>();
  private final IdentityHashMap<Object, Integer> indexes = new IdentityHashMap<>();
  private final Set<String> checkedLinks = new HashSet<>();
  private int size;

  /** Null once the class is finished, so that a large program is never in memory all at once. */
  private @Nullable ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);

  ClassEmitter(int index, List<Site> sites, List<GeneratedClass> classes) {
    this.index = index;
    constants.addAll(List.of("the instance", sites, classes));
    writer().visit(V17, ACC_FINAL | ACC_SUPER, NAME, null, SUPERCLASS, null);
  }

  boolean isFull() {
    return methods.size() == MAX_METHODS || size > MAX_SIZE;
  }

  /** Makes room for a method. Its name is only for profilers and stack traces. */
  GeneratedMethod reserve(String name, Purpose purpose, List<Op> ops, Operand result) {
    char[] brief = name.substring(0, Math.min(name.length(), LONGEST_NAME)).toCharArray();
    for (int i = 0; i < brief.length; i++) {
      brief[i] = Character.isLetterOrDigit(brief[i]) ? brief[i] : '_';
    }
    GeneratedMethod method =
        new GeneratedMethod(
            new String(brief) + "$" + methods.size(),
            purpose,
            ops,
            result,
            CodeSize.of(ops) + CodeSize.of(result),
            this,
            methods.size());
    methods.add(method);
    size += Math.min(method.size(), CodeSize.METHOD);
    return method;
  }

  MethodVisitor open(GeneratedMethod method) {
    return open(ACC_PRIVATE | ACC_STATIC, method.name(), GeneratedMethod.DESCRIPTOR);
  }

  /** Pushes an object. The verifier takes it for any interface. */
  void push(MethodVisitor code, Object constant) {
    Integer known = indexes.get(constant);
    if (known == null) {
      known = constants.size();
      indexes.put(constant, known);
      constants.add(constant);
    }
    pushConstant(code, known);
  }

  static void pushConstant(MethodVisitor code, int constant) {
    if (constant < MAX_FIELDS) {
      code.visitFieldInsn(GETSTATIC, NAME, "c" + constant, OBJECT);
    } else {
      code.visitFieldInsn(GETSTATIC, NAME, "constants", OBJECTS);
      MethodEmitter.push(code, constant);
      code.visitInsn(AALOAD);
    }
  }

  Object[] constants() {
    return constants.toArray();
  }

  /** Makes the class a runner, given its methods for starting, ticking and frames. */
  void enterBy(List<GeneratedMethod> entries) {
    List<String> names = List.of("start", "tick", "frame");
    for (int i = 0; i < names.size(); i++) {
      MethodVisitor code = open(ACC_PUBLIC, names.get(i), GeneratedMethod.PARAMETERS + ")V");
      forward(code, entries.get(i));
      code.visitInsn(POP2);
      close(code, RETURN);
    }
  }

  byte[] finish(boolean hasSiblings) {
    if (hasSiblings) {
      writeCall();
    }
    MethodVisitor constructor = open(0, "<init>", "()V");
    constructor.visitVarInsn(ALOAD, 0);
    constructor.visitMethodInsn(INVOKESPECIAL, SUPERCLASS, "<init>", "()V", false);
    close(constructor, RETURN);
    writeInitializer();
    byte[] bytes = writer().toByteArray();
    writer = null;
    return bytes;
  }

  /** Picks a group and then a method, since the JIT would not inline one switch over them all. */
  private void writeCall() {
    MethodVisitor code = open(0, "call", CALL);
    for (int parameter = 0; parameter <= METHOD; parameter++) {
      code.visitVarInsn(parameter < METHOD ? ALOAD : ILOAD, parameter);
    }
    code.visitVarInsn(ILOAD, METHOD);
    MethodEmitter.push(code, GROUP);
    code.visitInsn(IDIV);
    Label[] groups = table(code, 0, (methods.size() + GROUP - 1) / GROUP);
    for (int group = 0; group < groups.length; group++) {
      code.visitLabel(groups[group]);
      code.visitMethodInsn(INVOKESPECIAL, NAME, "call" + group, CALL, false);
      code.visitInsn(LRETURN);
    }
    code.visitMaxs(0, 0);
    for (int group = 0; group < groups.length; group++) {
      writeGroup(group);
    }
  }

  private void writeGroup(int group) {
    int first = group * GROUP;
    MethodVisitor code = open(ACC_PRIVATE, "call" + group, CALL);
    code.visitVarInsn(ILOAD, METHOD);
    Label[] labels = table(code, first, Math.min(GROUP, methods.size() - first));
    for (int i = 0; i < labels.length; i++) {
      code.visitLabel(labels[i]);
      forward(code, methods.get(first + i));
      code.visitInsn(LRETURN);
    }
    code.visitMaxs(0, 0);
  }

  /** Writes a switch over a range of keys, and returns where it goes for each. */
  private static Label[] table(MethodVisitor code, int first, int count) {
    Label[] labels = new Label[count];
    for (int i = 0; i < count; i++) {
      labels[i] = new Label();
    }
    code.visitTableSwitchInsn(first, first + count - 1, labels[0], labels);
    return labels;
  }

  /** Hands an instance method's parameters on to a static one. */
  private static void forward(MethodVisitor code, GeneratedMethod method) {
    for (int parameter = 1; parameter <= 3; parameter++) {
      code.visitVarInsn(ALOAD, parameter);
    }
    code.visitMethodInsn(INVOKESTATIC, NAME, method.name(), GeneratedMethod.DESCRIPTOR, false);
  }

  private void writeInitializer() {
    String handles = "java/lang/invoke/MethodHandles";
    String lookup = "L" + handles + "$Lookup;";
    MethodVisitor code = open(ACC_STATIC, "<clinit>", "()V");
    code.visitMethodInsn(INVOKESTATIC, handles, "lookup", "()" + lookup, false);
    code.visitLdcInsn("_");
    code.visitLdcInsn(Type.getType(OBJECTS));
    String classData = "(" + lookup + "Ljava/lang/String;Ljava/lang/Class;)" + OBJECT;
    code.visitMethodInsn(INVOKESTATIC, handles, "classData", classData, false);
    code.visitTypeInsn(CHECKCAST, OBJECTS);
    code.visitInsn(DUP);
    initialize(code, "constants", OBJECTS);
    for (int i = SITES; i < Math.min(constants.size(), MAX_FIELDS); i++) {
      code.visitInsn(DUP);
      MethodEmitter.push(code, i);
      code.visitInsn(AALOAD);
      initialize(code, "c" + i, OBJECT);
    }
    MethodEmitter.push(code, INSTANCE);
    code.visitTypeInsn(NEW, NAME);
    code.visitInsn(DUP);
    code.visitMethodInsn(INVOKESPECIAL, NAME, "<init>", "()V", false);
    code.visitInsn(AASTORE);
    close(code, RETURN);
  }

  private void initialize(MethodVisitor code, String field, String type) {
    writer().visitField(ACC_PRIVATE | ACC_STATIC | ACC_FINAL, field, type, null, null);
    code.visitFieldInsn(PUTSTATIC, NAME, field, type);
  }

  /** Every method is written through here, so none can escape the {@link LinkCheck}. */
  private MethodVisitor open(int access, String name, String descriptor) {
    if ((access & (ACC_PRIVATE | ACC_STATIC)) == 0 && !name.equals("<init>")) {
      LinkCheck.requireMember(SUPERCLASS, name, descriptor, false);
    }
    MethodVisitor code =
        new LinkCheck(writer().visitMethod(access, name, descriptor, null, null), checkedLinks);
    code.visitCode();
    return code;
  }

  private static void close(MethodVisitor code, int opcode) {
    code.visitInsn(opcode);
    code.visitMaxs(0, 0);
  }

  private ClassWriter writer() {
    return Objects.requireNonNull(writer);
  }
}
