<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.stancefsm.ci</groupId>
  <artifactId>proguard</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <description>Names the ProGuard and the R8 that .ci/shrinking runs.</description>

  <dependencies>
    <dependency>
      <groupId>com.guardsquare</groupId>
      <artifactId>proguard-base</artifactId>
      <version>7.8.1</version>
    </dependency>
    <dependency>
      <groupId>com.android.tools</groupId>
      <artifactId>r8</artifactId>
      <version>8.5.35</version>
    </dependency>
  </dependencies>
</project>
