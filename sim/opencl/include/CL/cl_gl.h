/* Sharing with OpenGL, which this platform lacks. The C++ bindings mention these calls, so they are declared;
 * a program that makes one does not link. */
#pragma once

#include <CL/cl.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef int cl_GLint;
typedef unsigned cl_GLuint, cl_GLenum;
typedef cl_uint cl_gl_object_type;

cl_mem clCreateFromGLBuffer(cl_context context, cl_mem_flags flags, cl_GLuint buffer, cl_int *error);
cl_mem clCreateFromGLRenderbuffer(cl_context context, cl_mem_flags flags, cl_GLuint buffer, cl_int *error);
cl_mem clCreateFromGLTexture(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level,
                             cl_GLuint texture, cl_int *error);
cl_int clGetGLObjectInfo(cl_mem memory, cl_gl_object_type *type, cl_GLuint *name);
cl_int clEnqueueAcquireGLObjects(cl_command_queue queue, cl_uint count, const cl_mem *objects,
                                 SIMT_CL_EVENTS);
cl_int clEnqueueReleaseGLObjects(cl_command_queue queue, cl_uint count, const cl_mem *objects,
                                 SIMT_CL_EVENTS);

#ifdef __cplusplus
}
#endif
