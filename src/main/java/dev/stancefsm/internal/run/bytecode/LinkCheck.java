package dev.stancefsm.internal.run.bytecode;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Looks up each class and member of the library's that an instruction names, as it is written.
 *
 * <p>A shrinker such as ProGuard cannot see what generated code uses, and may have removed, renamed
 * or changed it. The JVM would only find that out when the instruction first runs, in the middle of
 * a tick. This throws a {@link LinkageError} at load, when the interpreter can still take over.
 */
final class LinkCheck extends MethodVisitor {
  private static final String LIBRARY = "dev/stancefsm/";

  private final Set<String> checked;

  /** The methods of one class share the set, so that each member is looked up once. */
  LinkCheck(MethodVisitor out, Set<String> checked) {
    super(Opcodes.ASM9, out);
    this.checked = checked;
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    if (isNew(type, "")) {
      load(type);
    }
    super.visitTypeInsn(opcode, type);
  }

  @Override
  public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
    if (isNew(owner, name)) {
      requireMember(
          owner, name, descriptor, opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC);
    }
    super.visitFieldInsn(opcode, owner, name, descriptor);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    if (isNew(owner, name + descriptor)) {
      requireMember(owner, name, descriptor, opcode == Opcodes.INVOKESTATIC);
    }
    super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
  }

  private boolean isNew(String owner, String member) {
    return owner.startsWith(LIBRARY)
        && !owner.equals(ClassEmitter.NAME)
        && checked.add(owner + "." + member);
  }

  /** Uses reflection, since the first method handles would cost a cold load much more. */
  static void requireMember(String owner, String name, String descriptor, boolean isStatic) {
    Member member = find(load(owner), name, descriptor);
    if (member == null || Modifier.isStatic(member.getModifiers()) != isStatic || !isOpen(member)) {
      throw new LinkageError(owner + "." + name + descriptor + " has been removed or changed");
    }
  }

  private static boolean isOpen(Member member) {
    return Modifier.isPublic(member.getModifiers())
        || (!Modifier.isPrivate(member.getModifiers())
            && member
                .getDeclaringClass()
                .getPackageName()
                .equals(LinkCheck.class.getPackageName()));
  }

  private static @Nullable Member find(Class<?> type, String name, String descriptor) {
    if (name.equals("<init>")) {
      for (Constructor<?> constructor : type.getDeclaredConstructors()) {
        if (Type.getConstructorDescriptor(constructor).equals(descriptor)) {
          return constructor;
        }
      }
      return null;
    } else if (descriptor.startsWith("(")) {
      for (Method method : type.getDeclaredMethods()) {
        if (method.getName().equals(name) && Type.getMethodDescriptor(method).equals(descriptor)) {
          return method;
        }
      }
    } else {
      for (Field field : type.getDeclaredFields()) {
        if (field.getName().equals(name)
            && Type.getDescriptor(field.getType()).equals(descriptor)) {
          return field;
        }
      }
    }
    return type.getSuperclass() == null ? null : find(type.getSuperclass(), name, descriptor);
  }

  private static Class<?> load(String name) {
    try {
      return Class.forName(name.replace('/', '.'), false, LinkCheck.class.getClassLoader());
    } catch (ClassNotFoundException absent) {
      throw new LinkageError(name + " has been removed or renamed", absent);
    }
  }
}
