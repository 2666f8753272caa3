<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.stancefsm.examples</groupId>
  <artifactId>platformer</artifactId>
  <version>0.1.0</version>

  <name>Stance platformer</name>
  <description>A libGDX test scene driven by the shipped definitions.</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <gdx.version>1.14.2</gdx.version>
    <definitions>${project.basedir}/../../definitions</definitions>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.stancefsm</groupId>
      <artifactId>stance</artifactId>
      <version>0.1.0</version>
    </dependency>
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx-backend-lwjgl3</artifactId>
      <version>${gdx.version}</version>
    </dependency>
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx-platform</artifactId>
      <version>${gdx.version}</version>
      <classifier>natives-desktop</classifier>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
      </plugin>
      <!-- Typed bindings: a package for each kind of entity. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <dependencies>
          <dependency>
            <groupId>dev.stancefsm</groupId>
            <artifactId>stance</artifactId>
            <version>0.1.0</version>
            <classifier>cli</classifier>
          </dependency>
        </dependencies>
        <configuration>
          <mainClass>dev.stancefsm.cli.Main</mainClass>
          <includePluginDependencies>true</includePluginDependencies>
          <blockSystemExit>true</blockSystemExit>
          <sourceRoot>${project.build.directory}/generated-sources/stance</sourceRoot>
          <arguments>
            <argument>generate</argument>
            <argument>--output=${project.build.directory}/generated-sources/stance</argument>
          </arguments>
        </configuration>
        <executions>
          <execution>
            <id>hero</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <arguments combine.children="append">
                <argument>${definitions}/hero.yaml</argument>
                <argument>--package=dev.stancefsm.examples.platformer.bindings.hero</argument>
                <argument>--interface=HeroBindings</argument>
              </arguments>
            </configuration>
          </execution>
          <execution>
            <id>sword</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <arguments combine.children="append">
                <argument>${definitions}/sword.yaml</argument>
                <argument>--package=dev.stancefsm.examples.platformer.bindings.sword</argument>
                <argument>--interface=SwordBindings</argument>
              </arguments>
            </configuration>
          </execution>
          <execution>
            <id>enemy</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <arguments combine.children="append">
                <argument>${definitions}/enemy-sentry.yaml</argument>
                <argument>${definitions}/enemy-archer.yaml</argument>
                <argument>${definitions}/boss.yaml</argument>
                <argument>--package=dev.stancefsm.examples.platformer.bindings.enemy</argument>
                <argument>--interface=EnemyBindings</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The run script asks this for the class path. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Error Prone and NullAway. On unless -Dquick is given. -->
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <compilerArgs>
                <arg>-Xlint:all,-processing,-serial,-classfile,-path</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>-Xplugin:ErrorProne -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.stancefsm</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- A folder of its own, so that classes built without the checks never pass for checked ones. -->
    <profile>
      <id>quick</id>
      <activation>
        <property>
          <name>quick</name>
        </property>
      </activation>
      <build>
        <directory>${project.basedir}/target/quick</directory>
      </build>
    </profile>
  </profiles>
</project>
