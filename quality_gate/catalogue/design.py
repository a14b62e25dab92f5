"""Design metrics, of files and of packages."""

from quality_gate.catalogue.metric import FILE, PACKAGE, Level, Metric


def _design(name: str, meaning: str, unit: str, phrase: str, levels: tuple[Level, ...] = FILE) -> Metric:
    return Metric(name, meaning, unit, "design", levels, phrase=phrase)


DESIGN_METRICS = (
    _design("mloc", "Code lines inside functions and methods", "lines", "{mloc:line/lines} in functions"),
    _design("nof", "Instance attributes", "count", "{nof:attribute/attributes}"),
    _design("nsf", "Static attributes", "count", "{nsf:static attribute/static attributes}"),
    _design("nom", "Methods that are not static", "count", "{nom:method/methods}"),
    _design("nsm", "Static methods", "count", "{nsm:static method/static methods}"),
    _design("norm", "Methods that override another", "count", "overrides {norm:method/methods}"),
    _design("nsc", "Direct subclasses and implementers", "count", "{nsc:subtype/subtypes}"),
    _design("noc", "Direct subclasses", "count", "{noc:subclass/subclasses}"),
    _design("dit", "Depth of inheritance within the repository", "levels", "inherits {dit} deep"),
    _design("six", "Specialisation index: (`norm` + `dit`) / `nom`", "ratio", "specialisation index {six}"),
    _design("wmc", "Sum of the methods' complexity", "paths", "total method complexity {wmc}"),
    _design("cbo", "Classes that a class uses or is used by", "count", "coupled to {cbo:class/classes}"),
    _design("rfc", "A class's methods, and those that it calls", "count", "has or calls {rfc:method/methods}"),
    _design("lcom", "Method pairs that share no attribute, less those that do", "pairs", "lack of cohesion {lcom}"),
    _design("lcom_hs", "Lack of cohesion, after Henderson-Sellers", "0 to 1", "lack of cohesion {lcom_hs} out of 1"),
    _design("fan_in", "Files that use this one", "count", "used by {fan_in:file/files}"),
    _design("fan_out", "Files that this one uses", "count", "uses {fan_out:file/files}"),
)

PACKAGE_METRICS = (
    _design("ca", "Classes outside that use the package", "count", "used by {ca:class/classes} outside", PACKAGE),
    _design("ce", "Classes inside that use code outside", "count", "{ce:class/classes} using code outside", PACKAGE),
    _design("instability", "Martin's I: `ce` / (`ca` + `ce`)", "0 to 1", "instability {instability}", PACKAGE),
    _design("na", "Abstract classes and interfaces", "count", "{na:abstract class/abstract classes}", PACKAGE),
    _design("nc", "Concrete classes", "count", "{nc:concrete class/concrete classes}", PACKAGE),
    _design("abstractness", "Martin's A: `na` / (`na` + `nc`)", "0 to 1", "abstractness {abstractness}", PACKAGE),
    _design("distance", "Martin's D: how far A + I is from 1", "0 to 1", "{distance} from the main sequence", PACKAGE),
)
