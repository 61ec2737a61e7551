"""Checks exported grids and tables against mechanics, and against what the scenarios measured for themselves."""
import sqlite3
from xml.etree import ElementTree

import meshio
import numpy
import pandas
from numpy.testing import assert_allclose, assert_array_equal
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkFiltersCore import vtkMassProperties
from vtkmodules.vtkFiltersGeometry import vtkGeometryFilter
from vtkmodules.vtkFiltersVerdict import vtkCellSizeFilter
from vtkmodules.vtkIOLegacy import vtkUnstructuredGridReader
from vtkmodules.vtkIOXML import vtkXMLUnstructuredGridReader

SERIES = 'a & "é"'
RATE = 60
FLOAT32 = 2e-8  # In metres, at the size of these scenes.


def read(path):
    reader = vtkUnstructuredGridReader() if path.endswith(".vtk") else vtkXMLUnstructuredGridReader()
    errors = []
    reader.AddObserver("ErrorEvent", lambda *_: errors.append(path))
    reader.SetFileName(path)
    reader.Update()
    assert not errors, errors
    return reader.GetOutput()


def read_series(part):
    frames = ElementTree.parse(f"{SERIES}{part}.pvd").findall("Collection/DataSet")
    assert [float(frame.get("timestep")) for frame in frames] == [step / RATE for step in range(21)]
    return [read(frame.get("file")) for frame in frames]


def filtered(algorithm, grid):
    algorithm.SetInputData(grid)
    algorithm.Update()
    return algorithm.GetOutput()


def points(grid):
    return vtk_to_numpy(grid.GetPoints().GetData()).astype(float)


def on_points(grid, name):
    return vtk_to_numpy(grid.GetPointData().GetArray(name))


def on_cells(grid, name):
    return vtk_to_numpy(grid.GetCellData().GetArray(name))


def measures(name):
    table = pandas.read_csv(f"{name}-measures.csv", float_precision="round_trip")
    return table.pivot(index="step", columns="name", values="value")


def place(row, name):
    return row[[f"{name} {axis}" for axis in "xyz"]].to_numpy(float)


def matrices(tensors):
    return tensors[:, [0, 3, 5, 3, 1, 4, 5, 4, 2]].reshape(-1, 3, 3).astype(float)


def equivalent(tensors):
    deviators = tensors - numpy.trace(tensors, axis1=1, axis2=2)[:, None, None] * numpy.eye(3) / 3
    return numpy.sqrt(1.5 * (deviators**2).sum(axis=(1, 2)))


def check_strain(grid):
    """Fits each voxel's deformation gradient to its corners, and takes the logarithm by eigenvectors."""
    corners = vtk_to_numpy(grid.GetCells().GetConnectivityArray()).reshape(-1, 8)
    now = points(grid)[corners]
    rest = now - on_points(grid, "displacement")[corners]
    now, rest = (places - places.mean(axis=1, keepdims=True) for places in (now, rest))
    transposed = numpy.linalg.pinv(rest) @ now
    squares, axes = numpy.linalg.eigh(transposed.swapaxes(1, 2) @ transposed)
    strains = axes * numpy.log(squares)[:, None, :] / 2 @ axes.swapaxes(1, 2)
    assert_allclose(matrices(on_cells(grid, "strain_tensor")), strains, atol=1e-5)
    assert_allclose(on_cells(grid, "strain"), equivalent(strains) * 2 / 3, atol=1e-5)
    assert_allclose(on_cells(grid, "stress"), equivalent(matrices(on_cells(grid, "stress_tensor"))), 1e-4, 1e-3)


def check_bar(path):
    grid, measured = read(path), measures("bar").iloc[-1]
    check_strain(grid)
    along = place(measured, "along")
    corners = vtk_to_numpy(grid.GetCells().GetConnectivityArray()).reshape(-1, 8)
    rest = (points(grid) - on_points(grid, "displacement"))[corners].mean(axis=1)
    middle = abs(rest @ along) < 0.01
    assert len(corners) == 64 and middle.sum() == 16
    area = on_cells(filtered(vtkCellSizeFilter(), grid), "Volume")[middle].sum() / (0.02 * measured["stretch"])
    pull = measured["force"] / area
    for stress in matrices(on_cells(grid, "stress_tensor"))[middle]:
        assert_allclose(stress, pull * numpy.outer(along, along), atol=0.005 * pull)
    stretches = numpy.exp(along @ matrices(on_cells(grid, "strain_tensor"))[middle] @ along)
    assert_allclose(stretches, measured["stretch"], 1e-3)

    mesh = meshio.read(path)
    assert_array_equal(mesh.points, points(grid))
    assert_array_equal(mesh.cells_dict["hexahedron"], corners)
    assert_array_equal(mesh.point_data["displacement"], on_points(grid, "displacement"))
    assert_array_equal(mesh.cell_data["stress_tensor"][0], on_cells(grid, "stress_tensor"))
    assert_array_equal(mesh.cell_data["piece"][0].ravel(), 1)


def check_follows(frames, name, rest):
    """The point that started at `rest` is where the scenario saw it, at every step."""
    for step, row in measures("theatre").iterrows():
        grid = frames[step]
        apart = numpy.linalg.norm(points(grid) - on_points(grid, "displacement") - rest, axis=1)
        assert apart.min() < FLOAT32
        assert_allclose(points(grid)[apart.argmin()], place(row, name), atol=FLOAT32)


def check_tissue():
    voxels, surface, measured = read_series(""), read_series("-surface"), measures("theatre")
    for frames in voxels, surface:
        check_follows(frames, "corner", [0.02, 0.01, 0.01])
        check_follows(frames, "loose", [-0.02, 0.01, 0.01])
        assert [len(set(on_cells(frames[step], "piece"))) for step in (0, 20)] == [1, 2]
        assert set(on_cells(frames[0], "region")) == {0, 1}
        assert abs(on_points(frames[0], "displacement")).max() < FLOAT32
    check_strain(voxels[0])
    check_strain(voxels[20])
    assert_allclose(on_points(voxels[10], "velocity")[points(voxels[10])[:, 0].argmax()], [0.04, 0.03, 0], atol=1e-5)
    masses = numpy.bincount(on_cells(voxels[20], "piece"), on_cells(voxels[20], "fill"))[1:] * 0.005**3 * 1050
    assert_allclose(masses, measured.loc[20, ["mass 1", "mass 2"]].to_numpy(float), 1e-4)

    volume = vtkMassProperties()
    volume.SetInputData(filtered(vtkGeometryFilter(), surface[0]))
    assert_allclose(volume.GetVolume(), 0.04 * 0.02 * 0.02, 1e-4)
    areas = on_cells(filtered(vtkCellSizeFilter(), surface[20]), "Area")
    assert_allclose(areas[on_cells(surface[20], "wall") == 1].sum(), 2 * 0.02 * 0.02, 0.05)
    for name in "strain", "stress":
        assert 0.3 < on_points(surface[20], name).mean() / on_cells(voxels[20], name).mean() < 3


def check_fabrics_and_tools():
    fabrics, tools, measured = read_series("-fabrics"), read_series("-tools"), measures("theatre")
    check_follows(fabrics, "tip", [0.02, 0.05, 0])
    assert_allclose([on_cells(fabrics[step], "tension")[0] for step in measured.index], measured["tension"], 1e-6)
    knife = pandas.read_csv("theatre-tools.csv").set_index("name").loc["knife", "tool"]
    for step, row in measured.loc[1:8].iterrows():
        corners = vtk_to_numpy(tools[step].GetCells().GetConnectivityArray()).reshape(-1, 3)
        blade = points(tools[step])[corners[on_cells(tools[step], "tool") == knife].ravel()]
        assert_allclose(blade[blade[:, 1].argmin()], place(row, "knife") + [0, -0.012, 0], atol=FLOAT32)
    assert knife not in on_cells(tools[9], "tool") and -1 in on_cells(tools[9], "tool")


def check_latecomer():
    """With no tissue, the fabrics are the output. A tool is not there until it is made."""
    for path, has_cells in ("late.pvd", [True, True, True]), ("late-tools.pvd", [False, False, True]):
        frames = ElementTree.parse(path).findall("Collection/DataSet")
        assert [read(frame.get("file")).GetNumberOfCells() > 0 for frame in frames] == has_cells


def check_tables():
    motion, measured = pandas.read_csv("theatre.csv", float_precision="round_trip"), measures("theatre")
    assert_array_equal(motion["time"], motion["step"] / RATE)
    assert_array_equal(motion[motion["name"] == "grip"]["fy"], measured["weight"])
    assert_array_equal(motion[motion["name"] == "knife"]["z"][:8], measured["knife z"].dropna())
    recording = sqlite3.connect("theatre.trocar")
    assert len(motion) == recording.execute("SELECT count(*) FROM poses").fetchone()[0]
    events = pandas.read_csv("theatre-events.csv")
    assert list(events["text"]) == [text for text, in recording.execute("SELECT text FROM events")]
    assert_allclose(pandas.read_csv("theatre-strokes.csv")["area"], [0.02 * 0.02], 0.02)


check_bar("bar.vtu")
check_bar("bar.vtk")
check_tissue()
check_fabrics_and_tools()
check_latecomer()
check_tables()
