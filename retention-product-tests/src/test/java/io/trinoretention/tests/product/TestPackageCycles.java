package io.trinoretention.tests.product;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.trinoretention.launcher.ProjectFiles;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

final class TestPackageCycles
{
    @ParameterizedTest
    @ValueSource(strings = {"retention-core", "trino-retention-plugin", "presto-retention-plugin", "retention-launcher", "retention-cli"})
    void testPackagesFormNoCycle(String moduleName)
    {
        JavaClasses classes = new ClassFileImporter().importPath(ProjectFiles.resolve(moduleName + "/target/classes"));

        slices().matching("io.trinoretention.(**)").should().beFreeOfCycles().check(classes);
    }
}
