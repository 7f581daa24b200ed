// One of the decoders that the viewer loads only for a model that needs it.
export { Draco } from "../jobs/draco";
