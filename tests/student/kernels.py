"""A student's folder, and a real kernel in it. The tests play the editor."""

from contextlib import contextmanager

from jupyter_client.manager import start_new_kernel

from jointlab_grader.authoring.release.contents import student_files
from jointlab_grader.authoring.samples import answer_index, notebook_with
from jointlab_grader.model.sample import Sample


def unpack(homework, home):
    for name, content in student_files(homework).items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_bytes(content)
    return home / homework.name


def solved(homework, written="A synthetic written answer.", **answers):
    samples = [Sample(question, "", code) for question, code in answers.items()]
    return notebook_with(homework, samples, written)


def solution(homework, question):
    cells = notebook_with(homework)["cells"]
    return cells[answer_index(cells, question)]["source"]


def given_code(homework):
    """The set-up cell, and the one that loads the data."""
    return [cell.source for cell in homework.blank_cells if cell.kind == "code"][:2]


def demonstration(homework, text):
    return next(cell.source for cell in homework.demonstration_cells if text in cell.source)


class Kernel:
    def __init__(self, client):
        self._client = client
        self.outputs = []  # of the last cell, each by MIME type
        self.status = None

    def run(self, code, on_request=None):
        """The text that the cell shows in the end. `on_request` gets each request for a save."""
        self.outputs = []

        def hook(message):
            kind, content = message["msg_type"], message["content"]
            if kind == "clear_output":
                self.outputs.clear()
            elif kind == "error":
                self.outputs.append({"text/plain": f"Traceback: {content['ename']}"})
            elif kind in ("display_data", "execute_result"):
                self.outputs.append(content["data"])
            elif kind == "stream":
                self.outputs.append({"text/plain": content["text"]})
                if on_request and "Saving" in content["text"]:
                    on_request(content["text"])

        reply = self._client.execute_interactive(
            code, allow_stdin=bool(on_request), output_hook=hook, timeout=200
        )
        self.status = reply["content"]["status"]
        return "\n".join(output.get("text/plain", "") for output in self.outputs)

    def prepare(self, *cells):
        for cell in cells:
            assert "Traceback" not in self.run(cell), cell

    @property
    def pictures(self):
        return [output["image/png"] for output in self.outputs if "image/png" in output]


@contextmanager
def kernel_in(folder, homework):
    manager, client = start_new_kernel(cwd=folder)
    try:
        kernel = Kernel(client)
        kernel.prepare("import sys; sys.modules['rfc3987_syntax'] = None")  # slow, and unused
        kernel.prepare(*given_code(homework))
        assert str(folder) in kernel.run("import jointlab; print(jointlab.__file__)")
        yield kernel
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
